// The functions of host.hpp, which call those of src/wasm/host.ts.
addToLibrary({
  host_kind: (path, length) => Module["host"].kind(path, length),
  host_list: (folder, length) => Module["host"].list(folder, length),
  host_read: (path, length) => Module["host"].read(path, length),
  host_write: (bytes, length) => Module["host"].write(bytes, length),
  host_decode: (bytes, length, size) => Module["host"].decode(bytes, length, size),
  host_is_waiting: () => Module["host"].isWaiting(),
  host_fold_case: (text, length) => Module["host"].foldCase(text, length),
  host_format_number: (number, isFloat) => Module["host"].formatNumber(number, isFloat),
  host_parse_number: (text, length) => Module["host"].parseNumber(text, length),
  host_take: (to, length) => Module["host"].take(to, length),
});
