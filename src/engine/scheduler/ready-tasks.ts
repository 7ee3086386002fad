const FIRST_CAPACITY = 64;
const MOVES_A_TASK = 3;

/** The tasks that can go on, in the order in which they will. Running one may add others. */
export class ReadyTasks {
  length = 0;
  private tasks = new Int32Array(FIRST_CAPACITY);

  at(index: number): number {
    return this.tasks[index];
  }

  add(task: number): void {
    const { length } = this;
    if (length === this.tasks.length) this.grow();
    this.tasks[length] = task;
    this.length = length + 1;
  }

  /** Messages that arrive in turn leave their tasks almost in order, where insertion is the fastest. */
  sort(): void {
    const { tasks, length } = this;
    let movesLeft = MOVES_A_TASK * length;
    for (let next = 1; next < length && movesLeft >= 0; next++) {
      const task = tasks[next];
      let place = next;
      for (; place > 0 && tasks[place - 1] > task; place--) tasks[place] = tasks[place - 1];
      tasks[place] = task;
      movesLeft -= next - place;
    }
    if (movesLeft < 0) tasks.subarray(0, length).sort();
  }

  private grow(): void {
    const { tasks } = this;
    (this.tasks = new Int32Array(2 * tasks.length)).set(tasks);
  }
}
