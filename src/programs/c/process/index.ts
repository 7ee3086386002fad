/*
 * Runs a compiled program, with one process for each rank. Nothing here knows MPI or reads a real clock.
 *
 *   const job = new Job(program, {
 *     serve: { MPI_Comm_rank: (process, _comm, rank) => process.memory.writeInt(rank, process.index) },
 *   });
 *   const process = job.spawn({ arguments: ['heat', '100'], onOutput: (text, stream) => ... });
 *   const execution = process.main();
 *   let step = execution.next();
 *   while (!step.done) step = execution.next(answer(step.value.name, step.value.args, process.site));
 *   step.value; // returned, exited, or a fault with its kind and line
 *   job.dispose();
 *
 * Any process's memory can be used at any time.
 */
export { areEqual, recycle, release, takeBytes, type Copy } from './copies.ts';
export { Fault } from './fault.ts';
export { checkFitsLong } from './short-longs.ts';
export type { Block } from './heap.ts';
export { Job } from './job.ts';
export type { BufferFacts, Memory } from './memory.ts';
export type { Ending, Execution, Process, Served } from './process.ts';
export type { ProcessOptions } from './system-calls.ts';
