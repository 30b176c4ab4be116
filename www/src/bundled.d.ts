// Modules that the build supplies.

declare module '*.css' {
  const text: string;
  export default text;
}

declare module '#payload' {
  const payload: { worker: string; core: string };
  export default payload;
}

/** The modules that the viewer and the full interface both use. */
declare module '#shared';
