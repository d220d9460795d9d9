# kineo as WebAssembly modules, for Emscripten. Each source file is compiled once, and the linker keeps of them what a
# module's exports reach. A file of native/ that says "in place of" replaces one that JavaScript makes needless.
cmake_minimum_required(VERSION 3.25)
project(kineo_web LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(src ${root}src)
option(KINEO_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(${root}/cmake/Targets.cmake)
include(${root}/cmake/Require.cmake)
include(${root}/cmake/UnityByFolder.cmake)

add_compile_options(-msimd128 -Oz -DNDEBUG -fno-slp-vectorize)
set(for_size -flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination -fno-threadsafe-statics
  -fno-c++-static-destructors)
# The costs of -Oz, times 100. Beside those the bonus for a function's only call is small, and that inlining gzips badly.
list(APPEND for_size -mllvm=-inline-instr-cost=500 -mllvm=-inline-call-penalty=2500 -mllvm=-inline-threshold=500)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${for_size}>")
set(packages hwy ZLIB PNG GIF Stb FastFloat nlohmann_json pugixml simdjson utf8cpp)
kineo_require(${packages})
target_compile_options(kineo_third_party_PNG PRIVATE -sSUPPORT_LONGJMP=wasm)
# Its tables are then worked out, and not downloaded.
target_compile_definitions(kineo_third_party_ZLIB PRIVATE BUILDFIXED DYNAMIC_CRC_TABLE NO_GZIP)
target_compile_definitions(kineo_third_party_pugixml PUBLIC PUGIXML_NO_XPATH)

# For build.js, which ships them.
set(licences ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
foreach(package IN LISTS packages)
  string(MAKE_C_IDENTIFIER ${kineo_target_of_${package}} key)
  get_property(files GLOBAL PROPERTY ${key}_LICENCES)
  list(APPEND licences ${files})
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/licences.txt "${licences}")

# kineo_objects(NAME [CATCHES] [FOLDERS folders...] [FILES files...] [EXCEPT regex] [USES targets...])
# Without CATCHES an exception, which can there only be std::bad_alloc, passes through and runs no destructor. That code
# is much smaller.
function(kineo_objects name)
  cmake_parse_arguments(arg CATCHES EXCEPT "FOLDERS;FILES;USES" ${ARGN})
  add_library(${name} OBJECT ${arg_FILES})
  kineo_add_folders(${name} ${arg_FOLDERS})
  if(arg_EXCEPT)
    get_target_property(sources ${name} SOURCES)
    list(FILTER sources EXCLUDE REGEX "/src/(${arg_EXCEPT})\\.cpp$")
    set_target_properties(${name} PROPERTIES SOURCES "${sources}")
  endif()
  target_include_directories(${name} PUBLIC ${root}include ${src} native)
  target_link_libraries(${name} PUBLIC ${arg_USES})
  kineo_compile_options(${name})
  kineo_warnings(${name})

  # The first target of each kind precompiles the headers that take most of the time.
  set(first core)
  if(arg_CATCHES)
    set(first runtime)
    target_compile_options(${name} PRIVATE -fwasm-exceptions)
  else()
    target_compile_options(${name} PRIVATE -fno-rtti)
  endif()
  if(name STREQUAL first)
    target_precompile_headers(${name} PRIVATE <algorithm> <cmath> <functional> <map> <set> <unordered_map>
      <kineo/model/asset_builder.hpp> <kineo/model/skeleton.hpp>)
  else()
    target_precompile_headers(${name} REUSE_FROM ${first})
  endif()
endfunction()

set(writers "formats/.*(_writers?|_patcher)")
set(parsers FastFloat::fast_float nlohmann_json::nlohmann_json pugixml::pugixml simdjson::simdjson utf8::cpp ZLIB::ZLIB)

kineo_objects(core USES hwy::hwy EXCEPT model/float_text
  FOLDERS ${src}/model ${src}/play ${src}/tween ${src}/graph ${src}/skeleton ${src}/draw ${src}/world ${src}/pack
  ${src}/render/gl)
kineo_objects(runtime CATCHES FOLDERS ${src}/capi/runtime ${src}/capi/image native/runtime
  FILES ${src}/io/files.cpp ${src}/image/extrude.cpp ${src}/image/texture_image.cpp)
kineo_objects(formats USES ${parsers} EXCEPT "${writers}|formats/(aseprite|godot)/.*|parse/(fold_case|strings)"
  FOLDERS ${src}/parse ${src}/formats ${src}/load ${src}/library
  FILES ${src}/io/native_path.cpp ${src}/io/recording_files.cpp)
kineo_objects(readers CATCHES USES ${parsers} GIF::GIF Stb::Stb
  EXCEPT "${writers}|image/(extrude|jpeg|movie|numbered_pngs|png|texture_image|webp)"
  FOLDERS ${src}/image ${src}/formats/aseprite ${src}/formats/godot ${src}/capi/formats native/readers
  FILES ${src}/parse/strings.cpp)
target_link_options(readers INTERFACE -Wl,--wrap=strtod)
kineo_objects(packs CATCHES FOLDERS native/packs)
kineo_objects(full CATCHES FOLDERS native/full)
kineo_objects(tools CATCHES USES PNG::PNG FOLDERS ${src}/convert/packing native/tools
  FILES ${src}/convert/output_paths.cpp ${src}/image/png.cpp)

# Emscripten builds each variant of a system library on first use, and libc and libc++ take minutes. So these are named:
# the first two are the variants that conda-forge ships.
set(libraries libc-debug libc++-noexcept libc++abi-legacyexcept libunwind-legacyexcept libdlmalloc libnoexit)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/embuilder build ${libraries} COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM libraries REPLACE "^lib(.+)" "-l\\1")
add_library(system INTERFACE IMPORTED)
target_link_libraries(system INTERFACE ${libraries})
target_link_options(system INTERFACE -O1 -msimd128 -fwasm-exceptions -nolibc -nostdlibxx -sASSERTIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
# Inlining while linking would make the modules a little shorter, but a twelfth longer once they are gzipped.
target_link_options(system INTERFACE -Wl,-mllvm,-inline-threshold=-20000)

# kineo_module(NAME OBJECTS targets... EXPORTS files...) exports the functions that the files declare.
function(kineo_module name)
  cmake_parse_arguments(arg "" "" "OBJECTS;EXPORTS" ${ARGN})
  set(exports _malloc _free)
  foreach(file IN LISTS arg_EXPORTS)
    file(STRINGS ${file} lines REGEX "^  _kineo_")
    string(REGEX MATCHALL "_kineo_[a-z_]+" functions "${lines}")
    list(APPEND exports ${functions})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  list(JOIN exports , exports)

  set(library ${PROJECT_SOURCE_DIR}/native/library.js)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE core runtime ${arg_OBJECTS} system)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${library})
  target_link_options(${name} PRIVATE --no-entry --js-library=${library} -sEXPORT_ES6 -sENVIRONMENT=web
    -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8 -sINCOMING_MODULE_JS_API=wasmBinary
    -sDYNAMIC_EXECUTION=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
    -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
endfunction()

set(functions src/wasm/functions.ts src/wasm/reader-functions.ts)
kineo_module(kineo-packs OBJECTS packs EXPORTS src/wasm/functions.ts)
kineo_module(kineo OBJECTS formats readers full EXPORTS ${functions})
kineo_module(kineo-page OBJECTS formats readers tools EXPORTS ${functions} page/functions.ts)

# Linking with -Oz would do this, but conda-forge's Binaryen is too old for the flags that Emscripten gives it.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(wasm_opt ${binaryen}/bin/wasm-opt --enable-simd --enable-exception-handling --enable-bulk-memory
  --enable-nontrapping-float-to-int --enable-multivalue --enable-reference-types --zero-filled-memory)
foreach(name IN ITEMS kineo kineo-packs)
  target_link_options(${name} PRIVATE -sFILESYSTEM=0)
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND ${wasm_opt} ${name}.wasm -o ${name}.wasm -Oz --one-caller-inline-max-function-size=0
      --always-inline-max-function-size=6 --low-memory-unused --strip-debug
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${PROJECT_SOURCE_DIR}/order-functions.js ${name}.wasm
    COMMAND ${wasm_opt} ${name}.wasm -o ${name}.wasm --reorder-functions-by-name --strip-debug --strip-producers)
endforeach()

# The native tests that compare hashes with fixed ones, for Node.
foreach(name IN ITEMS determinism skeleton_determinism)
  add_executable(${name} EXCLUDE_FROM_ALL ${root}tests/invariants/${name}.cpp ${src}/model/float_text.cpp)
  kineo_compile_options(${name})
  target_link_libraries(${name} PRIVATE core system)
endforeach()

kineo_unity_by_folder(${PROJECT_SOURCE_DIR})
# Each format has a namespace of its own, so they can share one file and its templates.
file(GLOB_RECURSE sources ${src}/formats/*.cpp)
list(FILTER sources EXCLUDE REGEX "/formats/common/")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP formats)
