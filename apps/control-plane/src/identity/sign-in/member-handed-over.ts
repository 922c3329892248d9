import { Topic } from '../../platform/events/events.ts';

/** Someone else may sign in as this member from now on, so what acts in their name must end. */
export const memberHandedOver = new Topic<{ userId: string }>('member handed over');
