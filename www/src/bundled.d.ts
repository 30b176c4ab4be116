// Modules that the build supplies.

declare module '*.css' {
  const text: string;
  export default text;
}

declare module '#payload' {
  const payload: { worker: string; core: string };
  export default payload;
}
