// Has a runtime write every date a day late, while its tokens and timers keep the real time.
const { toISOString } = Date.prototype;
Date.prototype.toISOString = function () {
  return toISOString.call(new Date(this.getTime() + 86_400_000));
};
