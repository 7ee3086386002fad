import { SANDBOX_LIMITS } from '../limits.ts';
import { outOfMemory } from './faults.ts';
import { Handle, Handles } from './handles.ts';
import { TAG, type Pointer, type QuickJs } from './quickjs.ts';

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

  constructor(quickJs: QuickJs, context: number) {
    this.quickJs = quickJs;
    this.ffi = quickJs.ffi;
    this.context = context;
    this.handles = new Handles(quickJs.words, this.free);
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

  /** Shows the program a handle's present fields. */
  refresh({ pointer, fields }: Handle): void {
    if (pointer !== 0 && fields) this.assign(pointer, fields);
  }

  /** Forgets all that lies in memory that is about to be restored. */
  protected forget(): void {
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
      return value.pointer === 0 ? this.newHandle(value) : this.copy(value.pointer);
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
      this.ffi.QTS_SetProp(this.context, target, this.key(name), this.temporary(this.write(value)));
    }
  }

  private newObject(pointer: Pointer): Pointer {
    if (this.quickJs.words[(allocated(pointer) >> 2) + 1] !== TAG.object) throw outOfMemory();
    return pointer;
  }

  private newHandle(handle: Handle): Pointer {
    const prototype = this.prototypes.get(handle.noun) as GuestValue;
    handle.pointer = this.newObject(this.ffi.QTS_NewObjectProto(this.context, prototype.pointer));
    handle.owner = this.owner;
    this.handles.add(handle);
    const pointer = this.copy(handle.pointer);
    this.refresh(handle);
    return pointer;
  }
}

function allocated(pointer: Pointer): Pointer {
  if (pointer === 0) throw outOfMemory();
  return pointer;
}
