/** What numpy.save writes before an array's numbers. */
export function npyHeader(shape: readonly number[], type = '<f4', isByColumn = false): Buffer {
  const fields = `{'descr': '${type}', 'fortran_order': ${isByColumn ? 'True' : 'False'}, 'shape': (${shape.join(', ')}), }`;
  const header = Buffer.from(`\x93NUMPY\x01\x00..${fields.padEnd(117)}\n`, 'latin1');
  header.writeUInt16LE(header.length - 10, 8);
  return header;
}

export function npy(rows: readonly ArrayLike<number>[]): Buffer {
  const numbers = rows.map((row) => new Uint8Array(Float32Array.from(row).buffer));
  return Buffer.concat([npyHeader([rows.length, rows[0]!.length]), ...numbers]);
}
