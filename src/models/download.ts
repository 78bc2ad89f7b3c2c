// Fetches one model file into some store, with bounded retries. Shared by Node and the browser.

import { messageOf, Problem } from '../errors.ts';

export const HUB = 'https://huggingface.co';

export function hubUrl(repo: string, file: string, hub = HUB): string {
  return `${hub}/${repo}/resolve/main/${file}`;
}

export interface Progress {
  stage: 'download' | 'convert' | 'start';
  /** Bytes, while downloading. `total` may be an estimate. */
  loaded: number;
  total: number;
}
export type OnProgress = (progress: Progress) => void;

export interface DownloadOptions {
  onBytes?: (loaded: number) => void;
  /** How long the server may stay silent. */
  stallMs?: number;
  retryMs?: number;
  signal?: AbortSignal;
}

const ATTEMPTS = 3;

/** Counts the bytes, and fails the stream if they are a web page or fewer than were promised. */
function checked(
  url: string,
  response: Response,
  onBytes: (loaded: number) => void,
): ReadableStream<Uint8Array> {
  const { headers } = response;
  const promised = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
  let loaded = 0;
  return response.body!.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller) {
        if (
          !loaded &&
          /^\s*<(?:!doctype|html)/i.test(new TextDecoder().decode(bytes.slice(0, 64)))
        ) {
          throw new Problem(
            'download',
            `${url} is a web page, not a model file. Check that the host has the file, ` +
              'and that this network does not need a sign-in.',
          );
        }
        onBytes((loaded += bytes.length));
        controller.enqueue(bytes);
      },
      flush() {
        if (loaded < promised || loaded === 0) throw new Error('the file was cut short');
      },
    }),
  );
}

/** `store` must keep nothing if the stream fails, and may then be called again. */
export async function download(
  url: string,
  store: (body: ReadableStream<Uint8Array>) => Promise<void>,
  { onBytes, stallMs = 300_000, retryMs = 1000, signal }: DownloadOptions = {},
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const stalled = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    // Browsers replace a stream's own error with a generic one, so it is noted on the way.
    let cause: unknown;
    const alive = (loaded: number): void => {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(new Error('the server stopped answering')), stallMs);
      onBytes?.(loaded);
    };
    try {
      alive(0);
      const response = await fetch(url, {
        signal: signal ? AbortSignal.any([signal, stalled.signal]) : stalled.signal,
      });
      if (!response.ok) {
        await response.body?.cancel();
        const status = `the server answered ${response.status}`;
        if (response.status >= 500 || response.status === 429) throw new Error(status);
        throw new Problem(
          'download',
          `Could not download ${url}: ${status}. Choose another model.`,
        );
      }
      const pass = new TransformStream<Uint8Array, Uint8Array>();
      const piped = checked(url, response, alive)
        .pipeTo(pass.writable)
        .catch((error: unknown) => void (cause = error));
      await store(pass.readable).catch(async (error: unknown) => {
        stalled.abort(error);
        if (!pass.readable.locked) await pass.readable.cancel(error).catch(() => undefined);
        await piped;
        throw cause instanceof Problem ? cause : error;
      });
      return;
    } catch (error) {
      if (error instanceof Problem || signal?.aborted) throw error;
      if (attempt === ATTEMPTS) {
        throw new Problem(
          'download',
          `Could not download ${url}: ${messageOf(error)}. Check the connection and try again; ` +
            'finished files are kept.',
        );
      }
    } finally {
      clearTimeout(timer);
    }
    await new Promise((resolve) => setTimeout(resolve, retryMs * attempt));
  }
}
