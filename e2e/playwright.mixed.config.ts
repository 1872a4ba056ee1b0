import { defineConfig } from '@playwright/test';
import usual from './playwright.config';

/** This build beside that of the last release, which scripts/test-long makes and names in RELEASED_CHECKOUT. */
export default defineConfig(usual, { testDir: 'mixed', workers: 1, timeout: 300_000 });
