// The language model port on an OpenAI-compatible server, such as llama.cpp, Ollama or vLLM.

import { isProblem, Problem } from '../../core/errors.ts';
import type {
  Completion,
  GenerationHooks,
  GenerationRequest,
  LanguageModel,
  Token,
} from '../../core/ports.ts';
import { noProbabilities, sampling } from '../logprobs.ts';
import { ReplyStream } from '../reply-stream.ts';
import { estimateTokens } from '../wrappers.ts';
import { Dialect } from './dialect.ts';
import { isStrong, listModels, type Listed } from './models.ts';
import { Refusal } from './refusal.ts';
import { readReply, type Received } from './reply.ts';
import { Server, type EndpointOptions } from './server.ts';

/** What stricter servers allow. */
const FEW_LOGPROBS = 5;
/** Tokens added to the limit on the reply, for a model that cannot be kept from thinking. */
const THINKING_ROOM = { usual: 4096, least: 512 };
/** A thought that is cut off before its only tag can be told from an answer by its first words alone. */
const SOUNDS_LIKE_THOUGHT =
  /^(?:ok(?:ay)?,|alright,|hmm|let me\b|let[’']s\b|first, (?:i|let)\b|(?:i|we) need to\b|the user\b)/i;

async function firstListed(server: Server): Promise<Listed | undefined> {
  try {
    return (await listModels(server))[0];
  } catch (error) {
    // A server with one model may have no list, and then ignores the name.
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}

function promptTokensOf({ prompt, messages }: GenerationRequest): number {
  return estimateTokens(prompt === undefined ? messages : [{ content: prompt }]);
}

interface Attempt {
  result: Received;
  reply: ReplyStream;
}

function showsThought({ result, reply }: Attempt): boolean {
  return result.thought ?? reply.thoughts.hadThought;
}

class Endpoint {
  constructor(
    private readonly server: Server,
    private model: string,
    /** If not, the server's own choice is followed when it changes. */
    private readonly named: boolean,
    private readonly contextTokens: number,
  ) {}

  get #dialect(): Dialect {
    return Dialect.of(this.server.base, this.model);
  }

  /** If thought has crowded out the reply, asks once more with room for it. */
  async generate(request: GenerationRequest, hooks: GenerationHooks): Promise<Completion> {
    const mayAskAgain = !this.#dialect.thinks && request.prompt === undefined;
    const first = await this.#ask(request, hooks);
    let last = first;
    if (mayAskAgain && (!first.reply.text || hooks.onRestart) && this.#needsRoom(first)) {
      const byItsSound = first.reply.text !== '' && !showsThought(first);
      this.#dialect.thinks = true;
      first.reply.takeBack();
      last = await this.#ask(request, hooks);
      last.result.promptTokens += first.result.promptTokens;
      last.result.completionTokens += first.result.completionTokens;
      if (byItsSound && !showsThought(last) && last.result.finish !== 'aborted')
        Object.assign(this.#dialect, { thinks: false, startsInThought: false });
    }
    const { result, reply } = last;
    const { finish, promptTokens, completionTokens, served } = result;
    const completion = { finish, promptTokens, completionTokens, ...(served && { served }) };
    if (!request.probabilities) return completion;
    const bare = reply.tokens.every(({ likeliest }) => likeliest.length === 0);
    if (bare && reply.text && finish !== 'aborted') throw noProbabilities(this.server.base);
    return { ...completion, tokens: reply.tokens };
  }

  #needsRoom(attempt: Attempt): boolean {
    const [{ text }, { finish }] = [attempt.reply, attempt.result];
    if (finish !== 'length') return finish === 'stop' && !text && showsThought(attempt);
    // OpenAI's models give no sign of their thought but an empty reply.
    if (!text || showsThought(attempt)) return true;
    return this.#dialect.startsInThought === undefined && SOUNDS_LIKE_THOUGHT.test(text);
  }

  /** One reply, after as many changes to the request as the server needs. */
  async #ask(request: GenerationRequest, hooks: GenerationHooks): Promise<Attempt> {
    const { signal } = hooks;
    const chat = request.prompt === undefined;
    const result: Received = {
      finish: 'stop',
      promptTokens: promptTokensOf(request),
      completionTokens: 0,
    };
    const pieces: [string, Token[]][] = [];
    let reply = new ReplyStream(hooks, request.stop);
    const startsInThought = chat && this.#dialect.startsInThought;
    if (startsInThought) reply.push('<think>');
    const onPiece = (text: string, tokens: Token[]): boolean => {
      pieces.push([text, tokens]);
      reply.push(text, tokens);
      return !reply.stopped && !signal?.aborted;
    };

    let room = chat && this.#dialect.thinks ? THINKING_ROOM.usual : 0;
    for (let sent = false; !sent && !signal?.aborted;) {
      const body = this.#bodyOf(request, room);
      try {
        await this.server.request(
          chat ? '/chat/completions' : '/completions',
          body,
          (response, signs) => readReply(this.server, response, signs, onPiece, result),
          signal,
        );
        sent = true;
      } catch (error) {
        // vLLM refuses a limit that its context cannot hold.
        if (isProblem(error, 'context') && room > THINKING_ROOM.least) room /= 2;
        else if (!signal?.aborted && !(await this.#adapt(error, request, body, signal)))
          throw error;
      }
    }
    if (signal?.aborted) return { result: { ...result, finish: 'aborted' }, reply };

    if (reply.thoughts.firstTag === 'closing') this.#dialect.startsInThought = true;
    if (startsInThought && reply.thoughts.thinking && result.finish === 'stop') {
      // This time it did not think, and what was held back is the answer.
      reply = new ReplyStream(hooks, request.stop);
      for (const piece of pieces) reply.push(...piece);
    }
    reply.end();
    return { result, reply };
  }

  #bodyOf(request: GenerationRequest, room: number): Record<string, unknown> {
    const { messages, prompt, maxTokens, seed, stop, probabilities } = request;
    const { topLogprobs: top } = this.#dialect;
    const spare = this.contextTokens - promptTokensOf(request) - maxTokens;
    const input =
      prompt === undefined
        ? {
            messages,
            // The first turns thinking off on llama.cpp and vLLM; the second on Ollama, LM Studio and OpenAI.
            chat_template_kwargs: { enable_thinking: false },
            reasoning_effort: 'none',
            ...(probabilities && { logprobs: true, top_logprobs: top }),
          }
        : { prompt, skip_special_tokens: false, ...(probabilities && { logprobs: top }) };
    return this.#dialect.translate({
      model: this.model,
      ...input,
      max_tokens: maxTokens + Math.max(0, Math.min(room, spare)),
      ...sampling(request),
      seed,
      // A server would look for it in the thought too.
      ...(stop && !room && { stop: [stop] }),
      stream: true,
      stream_options: { include_usage: true },
    });
  }

  /** Returns whether there is another request to try. */
  async #adapt(
    error: unknown,
    { prompt, probabilities }: GenerationRequest,
    sent: Record<string, unknown>,
    signal?: AbortSignal,
  ): Promise<boolean> {
    if (!(error instanceof Refusal)) return false;
    const { base } = this.server;
    if (probabilities && /log.?prob/i.test(error.message)) {
      if ((sent.top_logprobs ?? sent.logprobs) === FEW_LOGPROBS) throw noProbabilities(base);
      this.#dialect.topLogprobs = FEW_LOGPROBS;
      return true;
    }
    if (this.#dialect.adapt(error, sent)) return true;
    if (!this.named && (error.status === 404 || error.status === 400)) {
      const listed = await listModels(this.server, signal).catch((): Listed[] => []);
      if (!listed.some(({ id }) => id === this.model)) this.model = listed[0]?.id ?? this.model;
      if (this.model !== sent.model) return true;
    }
    if (prompt === undefined || error.status !== 404) return false;
    throw new Problem(
      'model',
      `${base} has no /completions, which the native critic writes through. ` +
        'Use a server that has, such as llama.cpp or vLLM, or the prompted critic.',
    );
  }
}

export async function openEndpoint(options: EndpointOptions): Promise<LanguageModel> {
  const server = new Server(options);
  const listed = options.model ? undefined : await firstListed(server);
  const id = options.model || listed?.id || 'default';
  const contextTokens =
    options.contextTokens ?? listed?.max_model_len ?? listed?.meta?.n_ctx ?? Infinity;
  const endpoint = new Endpoint(server, id, Boolean(options.model), contextTokens);
  return {
    id,
    runtime: 'endpoint',
    contextTokens,
    strong: isStrong({ ...listed, id }),
    countTokens: (messages) => Promise.resolve(estimateTokens(messages)),
    generate: (request, hooks) => endpoint.generate(request, hooks),
  };
}
