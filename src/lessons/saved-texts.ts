export type KeyValueStorage = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

/** The texts that a browser's storage has under one prefix. What it refuses is kept until the page is closed. */
export class SavedTexts {
  private readonly unsaved = new Map<string, string>();
  private readonly storage: () => KeyValueStorage;
  private readonly prefix: string;

  /** Where storage is blocked, even asking for it throws. */
  constructor(storage: () => KeyValueStorage, prefix: string) {
    this.storage = storage;
    this.prefix = prefix;
  }

  get isSaved(): boolean {
    return this.unsaved.size === 0;
  }

  names(): string[] {
    const keys = this.attempt((storage) =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? ''),
    );
    const stored = (keys ?? []).filter((key) => key.startsWith(this.prefix));
    return [...new Set([...this.unsaved.keys(), ...stored.map((key) => key.slice(this.prefix.length))])];
  }

  read(name: string): string | undefined {
    return (
      this.unsaved.get(name) ?? this.attempt((storage) => storage.getItem(this.prefix + name)) ?? undefined
    );
  }

  write(name: string, text: string): void {
    this.unsaved.set(name, text);
    this.saveWaiting();
  }

  delete(name: string): void {
    this.unsaved.delete(name);
    this.attempt((storage) => storage.removeItem(this.prefix + name));
    this.saveWaiting();
  }

  private saveWaiting(): void {
    for (const [name, text] of this.unsaved)
      this.attempt((storage) => {
        storage.setItem(this.prefix + name, text);
        this.unsaved.delete(name);
      });
  }

  private attempt<Result>(action: (storage: KeyValueStorage) => Result): Result | undefined {
    try {
      return action(this.storage());
    } catch {
      return undefined;
    }
  }
}
