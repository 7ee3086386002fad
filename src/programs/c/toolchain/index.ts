/*
 * C or C++ text in, a WebAssembly module or diagnostics out. ../process runs the module.
 *
 *   const { program, diagnostics } = await compile(
 *     { language: 'c', files: { 'main.c': text } },
 *     { headers: { 'mpi.h': header }, blocking: ['MPI_Recv'], direct: ['MPI_Comm_rank'] },
 *     ({ loadedBytes, totalBytes }) => ...,
 *   );
 *
 * A header declares an import as a plain prototype without a body. A process knows the user's line at every
 * call, so no macro has to pass it. To learn more of a buffer than its address, use <collex/buffer.h>:
 *
 *   int host_send(const void *, COLLEX_BUFFER_PARAMETERS, int count);
 *   #define MPI_Send(buffer, count) host_send(buffer, COLLEX_BUFFER_FACTS(buffer, #buffer), count)
 *
 * Compiling holds the thread for seconds, and a new thread must load the toolchain again. So a page compiles in
 * a worker that it keeps. A `Compilation` can be posted to another worker.
 */
export { ToolchainUnavailable, type Progress } from './assets.ts';
export { compile, unloadToolchain } from './compile.ts';
export type {
  Compilation,
  DefinedFunction,
  Diagnostic,
  Language,
  Library,
  Program,
  Site,
} from './program.ts';
