/** Made by scripts/metered-quickjs.ts. */
declare module 'virtual:metered-quickjs' {
  const base64: string;
  export default base64;
}

/** Made by scripts/guest-bundle.ts. */
declare module 'virtual:guest' {
  const code: string;
  export default code;
  export const guestExports: string[];
}
