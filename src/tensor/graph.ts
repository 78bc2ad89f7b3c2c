// A small builder for ONNX graphs. Values are named by strings; it knows no model.

import {
  create,
  toBinary,
  type DescField,
  type DescMessage,
  type MessageInitShape,
} from '@bufbuild/protobuf';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import {
  AttributeProto_AttributeType as AttributeType,
  GraphProtoSchema,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  TensorProtoSchema,
  type AttributeProtoSchema,
  type NodeProtoSchema,
  type ValueInfoProtoSchema,
} from 'onnx-buf';
import { PRODUCER } from './producer.ts';

export { DataType };

/** Numbers are integer attributes; write a real one as `{ float: x }`. */
type Attribute = number | number[] | { float: number };
type Data = Float32Array | Int8Array | Uint8Array | BigInt64Array;
type Shape = readonly (number | string)[];

function attribute([name, value]: [string, Attribute]): MessageInitShape<
  typeof AttributeProtoSchema
> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

function dataType(data: Data): DataType {
  if (data instanceof Float32Array) return DataType.FLOAT;
  if (data instanceof Int8Array) return DataType.INT8;
  return data instanceof Uint8Array ? DataType.UINT8 : DataType.INT64;
}

function valueInfo(
  name: string,
  elemType: DataType,
  shape: Shape,
): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = shape.map((size) => ({
    value:
      typeof size === 'string'
        ? { case: 'dimParam' as const, value: size }
        : { case: 'dimValue' as const, value: BigInt(size) },
  }));
  return { name, type: { value: { case: 'tensorType', value: { elemType, shape: { dim } } } } };
}

function encoded<T extends DescMessage>(schema: T, fields: MessageInitShape<T>): Uint8Array {
  return toBinary(schema, create(schema, fields));
}

/** These parts as one field of a protocol buffer. The library would copy them at each level of nesting. */
function asField({ number }: DescField, parts: Uint8Array[]): Uint8Array[] {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const head = new BinaryWriter().tag(number, WireType.LengthDelimited).uint32(length).finish();
  return [head, ...parts];
}

/** A protocol buffer holds under 2 GiB. */
const MAX_INLINE_BYTES = 2e9;
/** The runtime maps data from another file into memory, which takes offsets that are multiples of this. */
const ALIGNMENT = 65_536;

export class Graph {
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly #inputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #outputs: MessageInitShape<typeof ValueInfoProtoSchema>[] = [];
  readonly #made = new Map<string, string>();

  input(name: string, type: DataType, shape: Shape): string {
    this.#inputs.push(valueInfo(name, type, shape));
    return name;
  }

  /** Declares a float output; some node must write a value of this name. */
  output(name: string, shape: Shape): string {
    this.#outputs.push(valueInfo(name, DataType.FLOAT, shape));
    return name;
  }

  /** Gives out a value under this name. */
  give(name: string, value: string, shape: Shape): void {
    this.op('Identity', [value], {}, [this.output(name, shape)]);
  }

  constant(data: Data, shape: readonly number[] = [data.length]): string {
    const name = `c${this.#constants.length}`;
    const rawData = new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    this.#constants.push({ name, dataType: dataType(data), dims: shape.map(BigInt), rawData });
    return name;
  }

  /** Makes a value the first time its key is asked for, and reuses it afterwards. */
  once(key: string, make: () => string): string {
    const name = this.#made.get(key) ?? make();
    this.#made.set(key, name);
    return name;
  }

  float(value: number): string {
    return this.once(`float ${value}`, () => this.constant(Float32Array.of(value), []));
  }

  int(value: number): string {
    return this.once(`int ${value}`, () => this.constant(BigInt64Array.of(BigInt(value)), []));
  }

  ints(...values: number[]): string {
    return this.once(`ints ${values.join()}`, () =>
      this.constant(BigInt64Array.from(values, BigInt)),
    );
  }

  /** Adds a node and returns its first output. Write `ms.Name` for a com.microsoft operator. */
  op(
    type: string,
    input: string[],
    attributes: Record<string, Attribute> = {},
    output: string[] = [this.fresh()],
  ): string {
    this.#nodes.push({
      opType: type.replace(/^ms\./, ''),
      domain: type.startsWith('ms.') ? 'com.microsoft' : '',
      input,
      output,
      attribute: Object.entries(attributes).map(attribute),
    });
    return output[0]!;
  }

  /** A name for an output of the next node. */
  fresh(): string {
    return `v${this.#nodes.length}`;
  }

  /** As ONNX's Reshape: 0 keeps that dimension. */
  reshape(value: string, ...shape: number[]): string {
    return this.op('Reshape', [value, this.ints(...shape)]);
  }

  /** If the constants are too large to lie inline, moves the larger ones to a file of this name, and returns its parts. */
  spill(location: string, limit = MAX_INLINE_BYTES): Uint8Array[] {
    if (this.#constants.reduce((sum, { rawData }) => sum + rawData!.length, 0) <= limit) return [];
    const parts: Uint8Array[] = [];
    let offset = 0;
    for (const constant of this.#constants.filter(({ rawData }) => rawData!.length >= ALIGNMENT)) {
      const { length } = constant.rawData!;
      const padding = new Uint8Array((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
      parts.push(constant.rawData!, padding);
      const externalData = Object.entries({ location, offset, length }).map(([key, value]) => ({
        key,
        value: String(value),
      }));
      Object.assign(constant, {
        rawData: undefined,
        dataLocation: DataLocation.EXTERNAL,
        externalData,
      });
      offset += length + padding.length;
    }
    return parts;
  }

  /**
   * The ONNX file, in parts that share the constants' memory. It leaves out whatever no output
   * depends on, since the runtime would compute that all the same.
   */
  parts(): Uint8Array[] {
    const needed = new Set(this.#outputs.map(({ name }) => name));
    const nodes = this.#nodes.toReversed().filter(({ input = [], output = [] }) => {
      const used = output.some((name) => needed.has(name));
      if (used) for (const name of input) needed.add(name);
      return used;
    });
    const constants = this.#constants
      .filter(({ name }) => needed.has(name))
      .flatMap(({ name, dataType, dims, rawData, dataLocation, externalData }) =>
        asField(GraphProtoSchema.field.initializer, [
          encoded(TensorProtoSchema, { name, dataType, dims, dataLocation, externalData }),
          ...(rawData ? asField(TensorProtoSchema.field.rawData, [rawData]) : []),
        ]),
      );
    const input = this.#inputs.filter(({ name }) => needed.has(name));
    return [
      encoded(ModelProtoSchema, { irVersion: 9n, producerName: PRODUCER }),
      ...asField(ModelProtoSchema.field.graph, [
        encoded(GraphProtoSchema, { name: 'main', node: nodes.reverse() }),
        ...constants,
        encoded(GraphProtoSchema, { input, output: this.#outputs }),
      ]),
      encoded(ModelProtoSchema, {
        opsetImport: [{ version: 18n }, { domain: 'com.microsoft', version: 1n }],
      }),
    ];
  }

  serialise(): Uint8Array {
    const writer = new BinaryWriter();
    for (const part of this.parts()) writer.raw(part);
    return writer.finish();
  }
}
