# How the project's own code is compiled.

add_library(floatclean_options INTERFACE)
target_include_directories(floatclean_options INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(floatclean_options INTERFACE floatclean_llvm_headers)
target_compile_options(floatclean_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  -fPIC -ffunction-sections -fdata-sections
  $<$<BOOL:${FLOATCLEAN_WERROR}>:-Werror>
  # Without this, ccache cannot reuse what was built from a precompiled header.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# Two precompiled headers serve every library: LLVM's support code, and that plus Clang's AST.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Empty.cpp" CONTENT "")
foreach(name Support AST)
  add_library(floatclean_pch_${name} OBJECT "${PROJECT_BINARY_DIR}/Empty.cpp")
  target_link_libraries(floatclean_pch_${name} PRIVATE floatclean_options)
  target_precompile_headers(floatclean_pch_${name} PRIVATE
    <algorithm> <chrono> <functional> <map> <optional> <set> <string> <vector>
    <llvm/ADT/DenseMap.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
    <llvm/ADT/StringMap.h> <llvm/ADT/StringSet.h> <llvm/Support/CommandLine.h>
    <llvm/Support/Error.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
    <llvm/Support/JSON.h> <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>)
endforeach()
target_precompile_headers(floatclean_pch_AST PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclTemplate.h>
  <clang/AST/DynamicRecursiveASTVisitor.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h>
  <clang/AST/TypeLoc.h> <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h>)

# floatclean_add_library(Name [USES_AST] SOURCES a.cpp... [LINK OtherName...])
function(floatclean_add_library name)
  cmake_parse_arguments(ARG "USES_AST" "" "SOURCES;LINK" ${ARGN})
  add_library(floatclean${name} STATIC ${ARG_SOURCES})
  list(TRANSFORM ARG_LINK PREPEND floatclean)
  target_link_libraries(floatclean${name} PUBLIC floatclean_options ${ARG_LINK})
  if(ARG_USES_AST)
    target_precompile_headers(floatclean${name} REUSE_FROM floatclean_pch_AST)
  else()
    target_precompile_headers(floatclean${name} REUSE_FROM floatclean_pch_Support)
  endif()
endfunction()
