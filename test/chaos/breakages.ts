export const breakages = {};
