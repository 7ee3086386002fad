import { SANDBOX_LIMITS } from '../limits.ts';
import { outOfMemory } from './faults.ts';
import { Handle, Handles } from './handles.ts';
import { DENSE_ARRAY, OBJECT, TAG, VALUE_BYTES, type Pointer, type QuickJs } from './quickjs.ts';

/** No text that the host keeps is longer. */
const MOST_TEXT_BYTES = 4 * SANDBOX_LIMITS.messageCharacters;

/** Looking through a byte range takes this share of the work of making one. */
const GLANCE = 1 / 16;

/** An object, function, symbol or bigint of the program's own. It is valid until the call that gave it ends. */
export class GuestValue {
  readonly pointer: Pointer;

  constructor(pointer: Pointer) {
    this.pointer = pointer;
  }
}

/** Carries values between the host and one QuickJS context. */
export abstract class Values {
  protected readonly quickJs: QuickJs;
  protected readonly ffi: QuickJs['ffi'];
  protected readonly context: number;
  protected readonly prototypes = new Map<string, GuestValue>();
  /** What the calls that are under way will free as they end. */
  protected readonly temporaries: Pointer[] = [];
  protected readonly handles: Handles;
  /** The names of fields, as values of QuickJS. */
  private readonly keys = new Map<string, Pointer>();
  /** Room for one value, to name an object to QuickJS by its address. */
  private slot: Pointer = 0;

  constructor(quickJs: QuickJs, context: number) {
    this.quickJs = quickJs;
    this.ffi = quickJs.ffi;
    this.context = context;
    this.handles = new Handles(quickJs.words, (address) => this.release(address));
  }

  /** The rank that is running. */
  protected abstract get owner(): number;
  /** Counts the host's work on so many byte ranges or items. */
  protected abstract burn(weight: number): void;
  protected abstract exception(pointer: Pointer): Error;
  protected abstract newFunction(native: unknown): Pointer;

  readonly free = (pointer: Pointer): void => void this.ffi.QTS_FreeValuePointer(this.context, pointer);

  /** A copy that is valid until it is freed. */
  keep({ pointer }: GuestValue): GuestValue {
    return new GuestValue(this.copy(pointer));
  }

  get({ pointer }: GuestValue, key: string | number): unknown {
    const { ffi, context } = this;
    return this.take(
      typeof key === 'number'
        ? ffi.QTS_GetPropNumber(context, pointer, key)
        : ffi.QTS_GetProp(context, pointer, this.key(key)),
    );
  }

  /** Gives the program's object for a handle these fields. */
  show(handle: Handle, fields: object): void {
    this.assign(this.temporary(this.write(handle)), fields);
  }

  /** How many items an array has in a row from its start. 0 for anything else. */
  protected denseLength({ pointer }: GuestValue): number {
    const { words } = this.quickJs;
    if (words[(pointer >> 2) + 1] !== TAG.object) return 0;
    const object = words[pointer >> 2] >> 2;
    return (words[object + OBJECT.kind] & DENSE_ARRAY.mask) === DENSE_ARRAY.kind
      ? words[object + OBJECT.length]
      : 0;
  }

  /** Like `get`, but it reads a whole number or a handle straight from the array's memory. */
  protected item(list: GuestValue, index: number): unknown {
    if (index >= this.denseLength(list)) return this.get(list, index);
    const { words } = this.quickJs;
    const value = this.read(words[(words[list.pointer >> 2] >> 2) + OBJECT.items] + index * VALUE_BYTES);
    // The array may change while this is in use.
    return value instanceof GuestValue ? this.get(list, index) : value;
  }

  /** Forgets all that lay in memory that has just been restored. */
  protected forget(): void {
    this.slot = this.quickJs.module._malloc(VALUE_BYTES);
    this.handles.clear();
    this.temporaries.length = 0;
    this.keys.clear();
  }

  protected freeTemporaries(kept: number): void {
    const { temporaries } = this;
    while (temporaries.length > kept) this.free(temporaries.pop() as Pointer);
  }

  protected temporary(pointer: Pointer): Pointer {
    this.temporaries.push(allocated(pointer));
    return pointer;
  }

  protected take(pointer: Pointer): unknown {
    return this.read(this.temporary(pointer));
  }

  protected read(pointer: Pointer): unknown {
    const { words } = this.quickJs;
    const content = words[pointer >> 2];
    const tag = words[(pointer >> 2) + 1];
    switch (tag) {
      case TAG.integer:
        return content;
      case TAG.object: {
        const handle = this.handles.find(content);
        if (!handle) return new GuestValue(pointer);
        this.burn(handle.weight * GLANCE);
        return handle;
      }
      case TAG.undefined:
        return undefined;
      case TAG.null:
        return null;
      case TAG.boolean:
        return content !== 0;
      case TAG.string:
      case TAG.rope:
        return this.readText(pointer);
      case TAG.exception:
        throw this.exception(pointer);
      default:
        if (tag >= TAG.first && tag <= TAG.last) return new GuestValue(pointer);
        // Adding 0 turns -0 into 0.
        return this.ffi.QTS_GetFloat64(this.context, pointer) + 0;
    }
  }

  /** Lists and plain objects are copied. */
  protected write(value: unknown): Pointer {
    const { ffi, context } = this;
    if (typeof value === 'number') return allocated(ffi.QTS_NewFloat64(context, value));
    if (value instanceof Handle)
      return value.address === 0 ? this.newHandle(value) : this.copy(this.inSlot(value.address));
    if (value instanceof GuestValue) return this.copy(value.pointer);
    if (value === undefined) return this.copy(ffi.QTS_GetUndefined());
    if (typeof value === 'boolean') return this.copy(value ? ffi.QTS_GetTrue() : ffi.QTS_GetFalse());
    if (typeof value === 'string') return this.withText(value, (text) => ffi.QTS_NewString(context, text));
    if (typeof value === 'function') return this.newFunction(value);
    const made = this.newObject(
      Array.isArray(value) ? ffi.QTS_NewArray(context) : ffi.QTS_NewObject(context),
    );
    this.assign(made, value as object);
    return made;
  }

  /** For an argument, which QuickJS only reads. */
  protected lend(value: unknown): Pointer {
    if (value instanceof GuestValue) return value.pointer;
    return value === undefined ? this.ffi.QTS_GetUndefined() : this.temporary(this.write(value));
  }

  protected withText(text: string, make: (address: number, bytes: number) => Pointer): Pointer {
    const { module } = this.quickJs;
    const bytes = module.lengthBytesUTF8(text);
    const address = allocated(module._malloc(bytes + 1));
    module.stringToUTF8(text, address as never, bytes + 1);
    const result = make(address, bytes);
    module._free(address);
    return allocated(result);
  }

  private readText(pointer: Pointer): string {
    const address = allocated(this.ffi.QTS_GetString(this.context, pointer));
    const text = this.quickJs.module.UTF8ToString(address as never, MOST_TEXT_BYTES);
    this.ffi.QTS_FreeCString(this.context, address);
    return text;
  }

  private copy(pointer: Pointer): Pointer {
    return allocated(this.ffi.QTS_DupValuePointer(this.context, pointer));
  }

  private key(name: string): Pointer {
    let key = this.keys.get(name);
    if (key === undefined) this.keys.set(name, (key = this.write(name)));
    return key;
  }

  private assign(target: Pointer, fields: object): void {
    for (const name in fields) {
      const value = fields[name as keyof object];
      if (value === undefined) continue;
      this.ffi.QTS_SetProp(this.context, target, this.key(name), this.lend(value));
    }
  }

  private newObject(pointer: Pointer): Pointer {
    if (this.quickJs.words[(allocated(pointer) >> 2) + 1] !== TAG.object) throw outOfMemory();
    return pointer;
  }

  private newHandle(handle: Handle): Pointer {
    const prototype = this.prototypes.get(handle.noun) as GuestValue;
    const pointer = this.newObject(this.ffi.QTS_NewObjectProto(this.context, prototype.pointer));
    handle.owner = this.owner;
    this.handles.add(handle, this.quickJs.words[pointer >> 2]);
    return pointer;
  }

  private inSlot(address: number): Pointer {
    const { slot, quickJs } = this;
    quickJs.words[slot >> 2] = address;
    quickJs.words[(slot >> 2) + 1] = TAG.object;
    return slot;
  }

  /** Freeing a value frees its room too, so there is always memory for the next slot. */
  private release(address: number): void {
    this.free(this.inSlot(address));
    this.slot = this.quickJs.module._malloc(VALUE_BYTES);
  }
}

function allocated(pointer: Pointer): Pointer {
  if (pointer === 0) throw outOfMemory();
  return pointer;
}
