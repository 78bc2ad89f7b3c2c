// The files that describe a model in WebLLM's format.

export const WEBLLM_CONFIG = 'mlc-chat-config.json';
export const INDEX_FILE = 'tensor-cache.json';
