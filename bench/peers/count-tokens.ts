// It stands here so that the tokeniser is installed with the peers, and not with Gangway.
export { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
