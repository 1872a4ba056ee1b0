import react from '@vitejs/plugin-react';
import { defineConfig, loadEnv } from 'vite';

export default defineConfig(({ mode }) => {
  const controlPlane = loadEnv(mode, '.', 'FUSEBOX_URL').FUSEBOX_URL ?? 'http://127.0.0.1:7071';
  return {
    base: './',
    plugins: [react()],
    cacheDir: 'target/vite',
    build: {
      outDir: 'target/classes/META-INF/resources',
      // One script. A browser never asks again for a module that failed to load, as in an outage or after an upgrade.
      rolldownOptions: { output: { codeSplitting: false } },
      chunkSizeWarningLimit: 1000,
      assetsInlineLimit: 0,
      license: { fileName: 'licenses.txt' },
    },
    server: { proxy: { '/api': { target: controlPlane } } },
  };
});
