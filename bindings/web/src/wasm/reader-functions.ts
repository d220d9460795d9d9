// The functions that the build with the readers adds. CMakeLists.txt exports those that are named here.
import type { Handle, Pointer, Status } from "./functions.js";

export interface ReaderFunctions {
  _kineo_asset_load(path: Pointer, options: Pointer, asset: Pointer): Status;
  _kineo_graph_load(path: Pointer, options: Pointer, graph: Pointer): Status;
  _kineo_tween_load(path: Pointer, options: Pointer, tween: Pointer): Status;
  _kineo_library_create(options: Pointer, library: Pointer): Status;
  _kineo_library_load_folder(library: Handle, folder: Pointer): Status;
  _kineo_web_list_documents(folder: Pointer): Status;
}
