// The models that a server lists, and which of them writes when none is named.

import { isWebPage, refusalOf } from './refusal.ts';
import type { Server } from './server.ts';

export interface Listed {
  id: string;
  /** The context, from vLLM. */
  max_model_len?: number;
  /** The context, from llama.cpp, which cuts a reply short rather than refuse a tight prompt. */
  meta?: { n_ctx?: number; n_params?: number };
}

/** The list does not say what a model is for, so only its name can. */
const NOT_A_WRITER =
  /embed|rerank|minilm|\bbge\b|whisper|transcribe|\btts\b|audio|realtime|dall-e|image|sora|moderation|babbage|davinci/i;

/** As in "SmolLM2-360M" and "qwen3:0.6b". "4bit" and "128k" are no sizes. */
const SIZE = /(?<![\d.])(\d+(?:\.\d+)?)([mb])(?![a-z])/i;
/** Those that are called 3B have a little less or more. */
const STRONG_PARAMETERS = 2.5e9;

/** A server's model whose size is not told is most likely a large one. */
export function isStrong({ id, meta }: Listed): boolean {
  const [, number, unit = ''] = SIZE.exec(id) ?? [];
  const named = number ? Number(number) * (unit.toLowerCase() === 'b' ? 1e9 : 1e6) : Infinity;
  return (meta?.n_params ?? named) >= STRONG_PARAMETERS;
}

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
