import { TestChat } from '../chat/chat-client.ts';
import { createProject } from '../harness/index.ts';

/** Tells a model with no tools of so many days, at about 170 tokens a day. Each must be answered. */
export async function tellOfFerry(modelFile: string, days: number): Promise<void> {
  const project = await createProject({
    'models/default.yaml': modelFile,
    'agents/analyst.yaml': 'type: agent\ntools: []',
  });
  const chat = new TestChat(await project.user('ann'));
  for (let day = 1; day <= days; day++) {
    const reply = await chat.say(
      `Day ${day}: ${'The ferry left the harbour on time. '.repeat(20)}`,
    );
    expect(reply.error).toBeUndefined();
    expect(reply).toMatchObject({ status: 'done', text: expect.stringMatching(/\w/) });
  }
}
