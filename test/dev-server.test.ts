import { createServer } from 'vite';
import { expect, test } from 'vitest';
import { guestBundle } from '../scripts/guest-bundle.ts';

test('the development server gives the page the code that runs JavaScript programs', async () => {
  const server = await createServer({
    configFile: false,
    plugins: [guestBundle()],
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  });
  try {
    const served = await server.environments.client.transformRequest('virtual:guest');
    expect(served?.code).toContain('__instantiate');
  } finally {
    await server.close();
  }
});
