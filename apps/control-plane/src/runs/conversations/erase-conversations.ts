/**
 * Deletes all of the conversations whose `id` the query `select` gives and locks, but for the id that
 * the client chose. That stays taken, so that a late resume cannot begin the conversation again.
 */
export function eraseConversations(select: string): string {
  return `
    WITH erased AS (
      UPDATE conversations SET sealed_title = NULL, clear_title = NULL, agent = '', turns = 0, updated_at = NULL
      WHERE id = ANY (ARRAY(${select})) RETURNING id
    ), turns AS (DELETE FROM runs WHERE conversation_id = ANY (ARRAY(SELECT id FROM erased)))
    SELECT FROM erased`;
}
