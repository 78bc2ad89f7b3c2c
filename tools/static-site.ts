// Makes the built site fit for any static host: its policy, header file, service worker and file sizes.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Plugin, type Rolldown } from 'vite';
import { ASSETS, FOREVER, HEADERS, POLICY } from '../src/hosting/site/headers.ts';

/** Cloudflare's limit, the lowest among the usual hosts. */
const MAX_FILE_BYTES = 25 * 2 ** 20;
const RUNTIME_BYTES = 2e6;
const PACKED = '.wasm.bin';

/** ONNX Runtime's WebAssembly is over that limit, and many hosts would not compress it. */
export function assetName({ names }: Rolldown.PreRenderedAsset): string {
  return `${ASSETS}[name]-[hash]${names[0]?.endsWith('.wasm') ? PACKED : '[extname]'}`;
}

/** Netlify and Cloudflare read the same format. */
function headerFile(): string {
  const policy = { 'Content-Security-Policy': POLICY };
  const rules = {
    '/*': HEADERS,
    '/': policy,
    '/index.html': policy,
    [`/${ASSETS}*`]: { 'Cache-Control': FOREVER },
  };
  return Object.entries(rules)
    .flatMap(([route, headers]) => [
      route,
      ...Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`),
    ])
    .join('\n')
    .concat('\n');
}

async function writeServiceWorker(site: string, files: string[]): Promise<void> {
  const read = (file: string): Buffer => readFileSync(path.join(site, file));
  const id = files.reduce((hash, file) => hash.update(read(file)), createHash('sha256'));
  const runtimes = files.filter(
    (file) => file.startsWith(ASSETS) && statSync(path.join(site, file)).size > RUNTIME_BYTES,
  );
  const onDemand = files.filter((file) => file.startsWith('ocr/'));
  const rest = files.filter((file) => ![...runtimes, ...onDemand, 'index.html'].includes(file));
  const release = {
    id: id.digest('hex').slice(0, 12),
    entry: /<script [^>]*src="\.\/([^"]+)"/.exec(read('index.html').toString())![1],
    files: ['', ...rest],
    runtimes,
    onDemand,
  };
  const bundles = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    build: {
      write: false,
      lib: { entry: 'workers/service.ts', formats: ['iife'], name: 'service' },
    },
  })) as Rolldown.RolldownOutput[];
  const { code } = bundles[0]!.output[0];
  writeFileSync(path.join(site, 'sw.js'), `const RELEASE = ${JSON.stringify(release)};\n${code}`);
}

export function staticSite(): Plugin {
  return {
    name: 'static-site',
    apply: 'build',
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
      ),
    async writeBundle({ dir }) {
      const files = readdirSync(dir!, { recursive: true, encoding: 'utf8' })
        .filter((file) => statSync(path.join(dir!, file)).isFile())
        .map((file) => file.split(path.sep).join('/'))
        .sort();
      for (const file of files.map((name) => path.join(dir!, name))) {
        if (file.endsWith(PACKED)) writeFileSync(file, gzipSync(readFileSync(file)));
        if (statSync(file).size > MAX_FILE_BYTES) this.warn(`${file} is too large for Cloudflare.`);
      }
      // Models that a host puts into the site have a store of their own, and nothing reads a licence file.
      await writeServiceWorker(
        dir!,
        files.filter((file) => !/^models\/(?!index\.json$)|LICENSE/.test(file)),
      );
      writeFileSync(path.join(dir!, '_headers'), headerFile());
    },
  };
}
