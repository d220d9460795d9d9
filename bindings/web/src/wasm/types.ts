// C's types, as WebAssembly lays them out.
import type { Pointer } from "./functions.js";
import { putText, temporary, textAt, view } from "./memory.js";

export interface CType<Read, Written = Read> {
  size: number;
  align: number;
  read(at: Pointer): Read;
  /** Into zeroed memory. A struct's member that is left out stays 0. */
  write(at: Pointer, value: Written): void;
  /** Readies zeroed memory to be filled by C. */
  prepare?(at: Pointer): void;
}

function scalar<T>(size: number, read: (at: Pointer) => T, write: (at: Pointer, value: T) => void): CType<T> {
  return { size, align: size, read, write };
}

export const u32 = scalar(4, (at) => view().getUint32(at, true), (at, n) => view().setUint32(at, n, true));
export const i32 = scalar(4, (at) => view().getInt32(at, true), (at, n) => view().setInt32(at, n, true));
export const f32 = scalar(4, (at) => view().getFloat32(at, true), (at, n) => view().setFloat32(at, n, true));
export const f64 = scalar(8, (at) => view().getFloat64(at, true), (at, n) => view().setFloat64(at, n, true));
export const u64 = scalar(8, (at) => view().getBigUint64(at, true), (at, n) => view().setBigUint64(at, n, true));
export const pointer = u32;

/** A type that is stored as another. */
export function mapped<Stored, Read, Written = Read>(
  stored: CType<Stored>,
  from: (value: Stored) => Read,
  to: (value: Written) => Stored,
): CType<Read, Written> {
  return { ...stored, read: (at) => from(stored.read(at)), write: (at, value) => stored.write(at, to(value)) };
}

export const bool = mapped<number, boolean>(i32, Boolean, Number);
export const text = mapped<number, string>(pointer, textAt, putText);

/** The number of one of C's constants. `names` are in their order. */
export function constant<Name>(names: readonly Name[], name: Name): number {
  const index = names.indexOf(name);
  if (index < 0) throw new RangeError(`${JSON.stringify(name)} is not one of ${names.join(", ")}`);
  return index;
}

export function enumeration<Name>(names: readonly Name[]): CType<Name> {
  return mapped<number, Name>(i32, (index) => names[index] as Name, (name) => constant(names, name));
}

type Members = Record<string, CType<unknown, never>>;
type ReadStruct<M extends Members> = { [Name in keyof M]: ReturnType<M[Name]["read"]> };
type WrittenStruct<M extends Members> = { [Name in keyof M]?: Parameters<M[Name]["write"]>[1] | undefined };

export function struct<M extends Members>(members: M): CType<ReadStruct<M>, WrittenStruct<M>> {
  const roundUp = (offset: number, align: number) => Math.ceil(offset / align) * align;
  let end = 0;
  const layout = Object.entries(members).map(([name, type]) => {
    const offset = roundUp(end, type.align);
    end = offset + type.size;
    return { name, type, offset };
  });
  const align = Math.max(...layout.map(({ type }) => type.align));
  return {
    size: roundUp(end, align),
    align,
    read(at) {
      const value: Record<string, unknown> = {};
      for (const { name, type, offset } of layout) value[name] = type.read(at + offset);
      return value as ReadStruct<M>;
    },
    write(at, value) {
      for (const { name, type, offset } of layout) {
        const member = (value as Record<string, unknown>)[name];
        if (member !== undefined) type.write(at + offset, member as never);
      }
    },
  };
}

/** A struct that starts with its own size. */
export function sized<M extends Members>(members: M): CType<ReadStruct<M>, WrittenStruct<M>> {
  const type = struct({ size: u32, ...members }) as unknown as CType<ReadStruct<M>, WrittenStruct<M>>;
  return { ...type, prepare: (at) => u32.write(at, type.size) };
}

/** A temporary array. */
export function putArray<T>(type: CType<unknown, T>, values: readonly T[]): Pointer {
  const first = temporary(type.size * values.length);
  values.forEach((value, i) => {
    type.prepare?.(first + i * type.size);
    type.write(first + i * type.size, value);
  });
  return first;
}

export function put<T>(type: CType<unknown, T>, value: NoInfer<T>): Pointer {
  return putArray(type, [value]);
}

export function arrayAt<T>(type: CType<T, never>, first: Pointer, count: number): T[] {
  const values: T[] = [];
  for (let i = 0; i < count; ++i) values.push(type.read(first + i * type.size));
  return values;
}
