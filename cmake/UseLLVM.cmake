# Finds LLVM and Clang 22 and offers them as two targets:
#   floatclean_llvm_headers  what compiling needs
#   floatclean_llvm          what linking a program needs

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_library(floatclean_llvm_headers INTERFACE)
target_include_directories(floatclean_llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(floatclean_llvm_headers INTERFACE -fno-rtti)
endif()

# The archives are named one by one because Debian's imported Clang targets
# pull in the shared libLLVM, which slows every start.
set(archives
  clangTooling clangToolingCore clangFormat clangToolingInclusions clangFrontend
  clangDriver clangOptions clangParse clangSerialization clangSema clangAPINotes
  clangAnalysisLifetimeSafety clangAnalysis clangASTMatchers clangEdit clangRewrite
  clangAST clangLex clangBasic clangSupport
  LLVMWindowsDriver LLVMOption LLVMFrontendOpenMP LLVMFrontendOffloading
  LLVMFrontendAtomic LLVMFrontendDirective LLVMFrontendHLSL LLVMFrontendDriver
  LLVMObjectYAML LLVMScalarOpts LLVMAggressiveInstCombine LLVMInstCombine
  LLVMTransformUtils LLVMAnalysis LLVMProfileData LLVMSymbolize LLVMDebugInfoGSYM
  LLVMDebugInfoPDB LLVMDebugInfoCodeView LLVMDebugInfoMSF LLVMDebugInfoBTF
  LLVMDebugInfoDWARF LLVMObject LLVMTextAPI LLVMMCParser LLVMIRReader LLVMAsmParser
  LLVMBitReader LLVMCore LLVMRemarks LLVMBitstreamReader LLVMMC
  LLVMDebugInfoDWARFLowLevel LLVMBinaryFormat LLVMTargetParser LLVMSupport LLVMDemangle)
list(TRANSFORM archives REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")

find_package(Threads REQUIRED)
find_library(FLOATCLEAN_ZLIB NAMES libz.a z REQUIRED HINTS "${LLVM_LIBRARY_DIR}")
find_library(FLOATCLEAN_ZSTD NAMES libzstd.a zstd REQUIRED HINTS "${LLVM_LIBRARY_DIR}")

add_library(floatclean_llvm INTERFACE)
target_link_libraries(floatclean_llvm INTERFACE
  -Wl,--start-group ${archives} -Wl,--end-group
  "${FLOATCLEAN_ZLIB}" "${FLOATCLEAN_ZSTD}" Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(floatclean_llvm INTERFACE -Wl,--gc-sections)

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld FLOATCLEAN_HAVE_LLD)
if(FLOATCLEAN_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()
