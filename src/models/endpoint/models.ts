// The models that a server lists, and which of them writes when none is named.

import { isWebPage, refusalOf } from './refusal.ts';
import type { Server } from './server.ts';

export interface Listed {
  id: string;
  /** The context, from vLLM. */
  max_model_len?: number;
  /** The context, from llama.cpp, which cuts a reply short rather than refuse a tight prompt. */
  meta?: { n_ctx?: number };
}

/** The list does not say what a model is for, so only its name can. */
const NOT_A_WRITER =
  /embed|rerank|minilm|\bbge\b|whisper|transcribe|\btts\b|audio|realtime|dall-e|image|sora|moderation|babbage|davinci/i;

/** Those that can write come first. */
export function listModels(server: Server, signal?: AbortSignal): Promise<Listed[]> {
  const read = async (response: Response): Promise<Listed[]> => {
    const body = await response.text();
    if (isWebPage(body)) throw refusalOf(server.base, response, body);
    try {
      return (JSON.parse(body) as { data: Listed[] }).data
        .filter(({ id }) => typeof id === 'string')
        .sort((a, b) => Number(NOT_A_WRITER.test(a.id)) - Number(NOT_A_WRITER.test(b.id)));
    } catch {
      return [];
    }
  };
  return server.request('/models', undefined, read, signal);
}
