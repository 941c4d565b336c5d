/** A module that build.js has bundled to run in a worker, as text. */
declare module "worker:*" {
  const source: string;
  export default source;
}
