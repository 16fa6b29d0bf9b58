# Finds LLVM and Clang 22 and offers them as two targets:
#   floatclean_llvm_headers  what compiling needs
#   floatclean_llvm          what linking a program needs

find_package(LLVM 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
find_library(FLOATCLEAN_ZLIB NAMES libz.a z HINTS "${LLVM_LIBRARY_DIR}")
find_library(FLOATCLEAN_ZSTD NAMES libzstd.a zstd HINTS "${LLVM_LIBRARY_DIR}")
if(NOT LLVM_FOUND OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libclangTooling.a"
   OR NOT FLOATCLEAN_ZLIB OR NOT FLOATCLEAN_ZSTD)
  message(FATAL_ERROR
    "floatclean needs LLVM 22 with Clang's static libraries, zlib and zstd. Install them with\n"
    "  apt install libclang-22-dev llvm-22-dev libzstd-dev zlib1g-dev\n"
    "or, in a conda environment,\n"
    "  conda install -c conda-forge clangdev=22 cxx-compiler libxml2-devel zlib zstd-static\n"
    "If they are in an unusual place, name it in the environment variable LLVM_ROOT.")
endif()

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
  LLVMDebugInfoDWARFLowLevel LLVMBinaryFormat LLVMTargetParser LLVMSupportLSP LLVMSupport LLVMDemangle)
list(TRANSFORM archives REPLACE "(.+)" "${LLVM_LIBRARY_DIR}/lib\\1.a")

find_package(Threads REQUIRED)

add_library(floatclean_llvm INTERFACE)
target_link_libraries(floatclean_llvm INTERFACE
  -Wl,--start-group ${archives} -Wl,--end-group
  "${FLOATCLEAN_ZLIB}" "${FLOATCLEAN_ZSTD}" Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(floatclean_llvm INTERFACE -Wl,--gc-sections -static-libstdc++ -static-libgcc)

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld FLOATCLEAN_HAVE_LLD)
if(FLOATCLEAN_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()
