import type { GraphWriter } from '../../probes/graph/writer.js';

export class EdgeErrors {
  constructor(
    readonly writer: GraphWriter,
    readonly communityOf: Int32Array,
    readonly exploration: number,
  ) {}
  observe(_edge: number, _error: number, _isMultiHop: boolean): void {}
  worth(_edge: number): number {
    return 0;
  }
}
