export const loadFull = () => import('./full.ts');
