// What Emscripten generates beside each module. build.js says where they are.
declare module "@modules/*" {
  const create: import("./module.js").ModuleFactory;
  export default create;
}
