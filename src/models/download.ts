// Fetches one model file into some store, with bounded retries. Shared by Node and the browser.

import { messageOf, Problem } from '../core/errors.ts';
import { pause } from '../core/waiting.ts';

export const HUB = 'https://huggingface.co';

export interface Progress {
  stage: 'download' | 'convert' | 'start' | 'warm-up';
  /** Bytes downloaded, or converted in a tab. `total` may be an estimate, and is 0 if unknown. */
  loaded: number;
  total: number;
}
export type OnProgress = (progress: Progress) => void;

/** What is known of a file beforehand. Digests are in hexadecimal. */
export interface Expected {
  bytes?: number;
  sha256?: string;
  md5?: string;
}

/** A place in one version of a file. */
export interface Bookmark {
  offset: number;
  /** The file's size and the server's marks for it. Empty if the rest cannot be asked for. */
  version: string;
}

export interface DownloadOptions {
  /** What messages call the file, if not its address. */
  name?: string;
  expected?: Expected;
  /** Where an earlier download left off, for a store that keeps what it is given as it comes. */
  resume?: () => Promise<Bookmark>;
  onBytes?: (loaded: number) => void;
  /** How long the server may stay silent. */
  stallMs?: number;
  retryMs?: number;
  signal?: AbortSignal;
}

const ATTEMPTS = 3;

function refusal({ status }: Response, name: string): Error {
  const said = `the server answered ${status}`;
  return status >= 500 || status === 429 || status === 416
    ? new Error(said)
    : new Problem(
        'download',
        `Could not download ${name}: ${said}. Choose another model.`,
        'model',
      );
}

/**
 * The file from `start` on. If the server has another version, or sends no ranges, it moves `start`
 * back to the beginning. After a dropped connection it asks for the rest.
 */
async function* received(
  url: string,
  { name = url, stallMs = 300_000, retryMs = 1000, signal }: DownloadOptions,
  start: Bookmark,
): AsyncGenerator<Uint8Array> {
  let [loaded, failures] = [start.offset, 0];
  for (;;) {
    const stalled = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const alive = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(new Error('the server stopped answering')), stallMs);
    };
    try {
      alive();
      const response = await fetch(url, {
        // The browser's own cache would keep a second copy, and a bad one for ever.
        cache: 'no-store',
        headers: loaded ? { range: `bytes=${loaded}-` } : {},
        signal: signal ? AbortSignal.any([signal, stalled.signal]) : stalled.signal,
      });
      const { headers, status } = response;
      if (!response.ok && status !== 416) throw refusal(response, name);
      const length = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
      const offset = status === 206 ? loaded : 0;
      const promised = offset + length;
      // A browser may hide from us that another host offers ranges.
      const ranges = offset || response.type === 'cors' || headers.get('accept-ranges') === 'bytes';
      const version =
        length && ranges
          ? `${promised} ${headers.get('etag')} ${headers.get('last-modified')}`
          : '';
      if (!loaded && !response.ok) throw refusal(response, name);
      if (loaded && (status !== 206 || version !== start.version)) {
        start.version = '';
        if (loaded > start.offset) throw new Error('the file changed on the server');
        start.offset = loaded = 0;
        continue;
      }
      start.version = version;
      const reader = response.body!.getReader();
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        alive();
        [loaded, failures] = [loaded + piece.value.length, 0];
        yield piece.value;
      }
      if (loaded < promised || loaded === 0) throw new Error('the file was cut short');
      return;
    } catch (error) {
      const resumable =
        start.version && loaded > start.offset && !(error instanceof Problem) && !signal?.aborted;
      if (!resumable || ++failures > ATTEMPTS) throw error;
    } finally {
      clearTimeout(timer);
      stalled.abort();
    }
    await pause(retryMs * failures);
  }
}

/** Counts the bytes, and fails if they are a web page or not the file that was expected. */
async function* checked(
  url: string,
  options: DownloadOptions,
  start: Bookmark,
): AsyncGenerator<Uint8Array> {
  const { name = url, expected = {}, onBytes } = options;
  const digest = expected.sha256 ?? expected.md5;
  const hash = digest && (await import('./digest.ts')).hasher(expected.sha256 ? 'sha256' : 'md5');
  let loaded = 0;
  onBytes?.(start.offset);
  for await (const bytes of received(url, options, start)) {
    loaded ||= start.offset;
    if (!loaded && /^\s*<(?:!doctype|html)/i.test(new TextDecoder().decode(bytes.slice(0, 64)))) {
      throw new Problem(
        'download',
        `${name} is a web page, not a model file. Check that the host has the file, ` +
          'and that this network does not need a sign-in.',
      );
    }
    if (hash) hash.add(bytes);
    loaded += bytes.length;
    onBytes?.(loaded);
    yield bytes;
  }
  if (loaded !== (expected.bytes ?? loaded)) throw damaged(name, 'it has the wrong size');
  if (hash && hash.hex() !== digest) throw damaged(name, 'its checksum is wrong');
}

export function damaged(name: string, sign: string): Problem {
  return new Problem(
    'download',
    `${name} is damaged: ${sign}. It was not kept. Try again; if that fails too, the copy that ` +
      'it came from needs replacing.',
  );
}

/** `store` may be called again if the stream fails. Without `resume`, it must then have kept nothing. */
export async function download(
  url: string,
  store: (body: ReadableStream<Uint8Array>, start: Bookmark) => Promise<void>,
  options: DownloadOptions = {},
): Promise<void> {
  const { name = url, retryMs = 1000, signal } = options;
  for (let attempt = 1; ; attempt++) {
    const over = new AbortController();
    const start = (await options.resume?.()) ?? { offset: 0, version: '' };
    const until = signal ? AbortSignal.any([signal, over.signal]) : over.signal;
    const pieces = checked(url, { ...options, signal: until }, start);
    // Browsers replace a stream's own error with a generic one, so it is noted on the way.
    let cause: unknown;
    try {
      const first = await pieces.next();
      return await store(
        new ReadableStream<Uint8Array>({
          start: (controller) => controller.enqueue(first.value as Uint8Array),
          async pull(controller) {
            const piece = await pieces.next().catch((error: unknown) => {
              throw (cause = error);
            });
            if (piece.done) controller.close();
            else controller.enqueue(piece.value);
          },
        }),
        start,
      );
    } catch (thrown) {
      const error = cause ?? thrown;
      if (error instanceof Problem || signal?.aborted) throw error;
      if (attempt === ATTEMPTS) {
        throw new Problem(
          'download',
          `Could not download ${name}: ${messageOf(error)}. Check the connection and try again; ` +
            'finished files are kept.',
        );
      }
    } finally {
      over.abort();
      void pieces.return(undefined).catch(() => undefined);
    }
    await pause(retryMs * attempt);
  }
}
