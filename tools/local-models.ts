// Lets `npm start` and `npm run dev` serve the command line's model folder to the page.

import type { Plugin, PreviewServer, ViteDevServer } from 'vite';
import { serveModels } from '../src/hosting/server/models.ts';
import { defaultModelFolder } from '../src/models/node/folder.ts';

export function localModels(): Plugin {
  const install = ({ middlewares }: ViteDevServer | PreviewServer): void => {
    middlewares.use((request, response, next) => {
      serveModels(request, response, { folder: defaultModelFolder() }).then(
        (served) => served || next(),
        next,
      );
    });
  };
  return { name: 'local-models', configureServer: install, configurePreviewServer: install };
}
