#include "Invocation.h"
#include "EmbeddedHeaders.h"
#include "HeaderMaps.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Project/HostCompiler.h"
#include "floatclean/Support/Paths.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/TargetParser.h"
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

using Arguments = std::vector<std::string>;

/// The release that the built-in declarations stand for.
const VersionTuple BuiltinRelease(13, 0);

/// An installed program brings Clang's own headers along.
std::string clangIncludeDir() {
  std::string Program = sys::fs::getMainExecutable(
      "floatclean", reinterpret_cast<void *>(&clangIncludeDir));
  std::string Installed =
      withoutDots(Program + "/../../lib/floatclean/clang/include");
  std::string OfBuild = FLOATCLEAN_CLANG_INCLUDE;
  return OfBuild.empty() || sys::fs::is_directory(Installed) ? Installed
                                                             : OfBuild;
}

void addArchitectureMacros(const Job &TheJob, Arguments &Args) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  GpuArch Virtual = TheJob.virtualArchitecture();
  std::set<unsigned> Numbers;
  for (const GpuArch &Architecture : Flags.Architectures)
    Numbers.insert(Flags.virtualFor(Architecture).Number);
  if (!Numbers.contains(Virtual.Number))
    Numbers = {Virtual.Number};
  Arguments Listed;
  for (unsigned Number : Numbers)
    Listed.push_back(utostr(Number) + "0");
  std::string Capability = utostr(Virtual.Number);
  std::string Value = Capability + "0";
  Args.push_back("-D__CUDA_ARCH_LIST__=" + join(Listed, ","));
  if (TheJob.CompiledFor == Side::Host)
    return;

  Args.push_back("-D__CUDA_ARCH__=" + Value);
  Args.push_back("-DCUDA_DOUBLE_MATH_FUNCTIONS");
  bool Specific = Virtual.Suffix == "a";
  if (Specific) {
    Args.push_back("-D__CUDA_ARCH_FEAT_SM" + Capability + "_ALL");
    Args.push_back("-D__CUDA_ARCH_SPECIFIC__=" + Value);
  }
  if (Specific || Virtual.Suffix == "f")
    Args.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Value);
}

void addNvccMacros(const Job &TheJob, Arguments &Args) {
  const Unit &Source = TheJob.Source;
  VersionTuple Release =
      Source.Cuda ? VersionTuple(Source.Cuda->Major, Source.Cuda->Minor)
                  : BuiltinRelease;
  Args.push_back("-U__CUDA__");
  for (std::string Prefix : {"-D__CUDACC_VER_", "-D__CUDA_API_VER_"}) {
    Args.push_back(Prefix + "MAJOR__=" + utostr(Release.getMajor()));
    Args.push_back(Prefix + "MINOR__=" + utostr(*Release.getMinor()));
  }
  const std::pair<std::string, bool> Macros[] = {
      {"__CUDACC__", true},
      {"__NVCC__", true},
      {"__CUDACC_VER_BUILD__=0", true},
      {"__NVCC_DIAG_PRAGMA_SUPPORT__", Release >= VersionTuple(11, 5)},
      {"__CUDACC_DEVICE_ATOMIC_BUILTINS__", Release >= VersionTuple(12, 8)},
      {"__CUDACC_EWP__", is_contained(Source.Flags.DeviceCodeFlags, "-ewp")},
      {"__FAST_MATH__",
       Source.Flags.ClangCuda && Source.Flags.Codegen.FastMath},
      {"__CUDACC_RELAXED_CONSTEXPR__", Source.Flags.RelaxedConstexpr},
      {"__CUDACC_EXTENDED_LAMBDA__", Source.Flags.ExtendedLambda},
      {"__CUDACC_RDC__", Source.Flags.RelocatableDeviceCode},
      {"__CUDACC_DEBUG__", Source.Flags.Codegen.DeviceDebug},
      {"__FLOATCLEAN_CLANG_CUDA__", Source.Flags.ClangCuda}};
  for (const auto &[Macro, Defined] : Macros)
    if (Defined)
      Args.push_back("-D" + Macro);
  addArchitectureMacros(TheJob, Args);
}

void addEach(const char *Flag, ArrayRef<std::string> Values, Arguments &Args) {
  for (const std::string &Value : Values)
    Args.insert(Args.end(), {Flag, Value});
}

std::string forParsing(StringRef HostFlag) {
  // These are for the host compiler: only their macros matter here.
  if (HostFlag == "-fopenmp")
    return "-D_OPENMP=201511";
  if (HostFlag == "-ffast-math")
    return "-D__FAST_MATH__";
  return HostFlag.str();
}

/// Whether a flag selects the host's processor or its standard library.
bool selectsMachine(StringRef HostFlag) {
  return selectsLibrary(HostFlag) || HostFlag.starts_with("-march=");
}

/// The folders come before the user's, so that a ROCm among those does not mix
/// with the one in use.
void addHipHeaders(const Unit &Source, Arguments &Args) {
  const std::string &Installed = Source.Amd.IncludeDir;
  // HIP's own layer over CUDA works only with the toolkits of its time.
  if (Installed.empty() || Source.Flags.isHipOnNvidia())
    addEach("-isystem", {HipStandIns.str()}, Args);
  else if (Installed != "/usr/include")
    addEach("-isystem", {Installed}, Args);
}

/// HIP is Clang's own language, so there is no other compiler to imitate.
void addHipFlags(const Job &TheJob, Arguments &Args) {
  append_range(Args, amdCodeFlags(TheJob));
  append_values(Args, "-nogpuinc", "-nogpulib", "-include",
                (EmbeddedRoot + "/hip_prelude.h").str());
  addEach("-isystem", {clangIncludeDir() + "/cuda_wrappers"}, Args);
  // Otherwise each file gets an identity, and a precompiled header with it.
  Args.emplace_back("-fuse-cuid=none");
}

/// Clang refuses a GPU that it has dropped or does not know yet.
Job forKnownGpu(Job TheJob) {
  GpuArch &Named = TheJob.Architecture;
  if (Named.Maker == Vendor::Amd &&
      AMDGPU::parseArchAMDGCN(Named.name()) == AMDGPU::GK_NONE)
    Named.Number = Named.isRdna() ? 0x1201 : 0x942;
  return TheJob;
}

/// Unlike `stockClangFlags`, these imitate nvcc: its macros and its headers.
Arguments driverArguments(const Job &TheJob) {
  const Unit &Source = TheJob.Source;
  const CompileFlags &Flags = Source.Flags;
  bool IsOpenCl = Flags.Lang == Language::OpenCl;
  bool IsC = Flags.Lang == Language::C || IsOpenCl;
  std::string Standard = IsC ? "gnu17" : "gnu++17";
  // -Wno-everything also covers the warnings that are errors by default, such
  // as narrowing in braces, which nvcc lets pass.
  Arguments Args = {IsC ? "clang" : "clang++",
                    "--no-default-config",
                    "-fsyntax-only",
                    "-w",
                    "-Wno-everything",
                    "-ferror-limit=0",
                    "-fno-spell-checking",
                    "-fno-caret-diagnostics",
                    "-fbracket-depth=" + utostr(MaxBracketDepth),
                    "-resource-dir=" +
                        sys::path::parent_path(clangIncludeDir()).str()};
  if (IsOpenCl) {
    append_range(Args, amdCodeFlags(forKnownGpu(TheJob)));
    append_values(Args, "-nogpulib", "-nostdlibinc");
  } else {
    Args.push_back("-std=" +
                   (Flags.Standard.empty() ? Standard : Flags.Standard));
    for (const std::string &Flag : Flags.HostFlags)
      Args.push_back(forParsing(Flag));
  }

  if (Flags.Lang == Language::Cuda) {
    addNvccMacros(TheJob, Args);
    Args.insert(Args.end(), {"-include", (EmbeddedRoot + "/prelude.h").str()});
  }
  bool IsForAmd = IsOpenCl || Flags.Lang == Language::Hip;
  if (Flags.Lang == Language::Hip)
    addHipFlags(forKnownGpu(TheJob), Args);
  if (isOfferedHip(Source))
    addHipHeaders(Source, Args);
  if (!IsForAmd)
    addEach("-isystem",
            Source.Cuda ? Source.Cuda->IncludeDirs
                        : Arguments{(EmbeddedRoot + "/cuda").str()},
            Args);
  for (const HeaderMapFile &Map : headerMapsOf(Flags))
    append_values(Args, Map.Flag.str(), Map.Path);
  append_range(Args, clangPreprocessorFlags(TheJob));
  if (isOfferedHip(Source))
    addEach("-idirafter", {HipLibraryStandIns.str()}, Args);
  if (!IsOpenCl)
    addEach("-idirafter", {(EmbeddedRoot + "/fallback").str()}, Args);
  if (Flags.LacksPyTorch)
    addEach("-idirafter", {PyTorchStandIns.str()}, Args);
  // Given to the driver, `-include a.h` would pick up an `a.h.gch`.
  for (const std::string &Header : Flags.ForcedIncludes)
    addEach("-Xclang", {"-include", Header}, Args);
  if (!IsForAmd)
    append_values(Args, "-x", IsC ? "c" : "c++");
  Args.push_back(Source.File);
  return Args;
}

/// Clang's driver is not told of CUDA, or it would bring its own headers in
/// place of nvcc's and refuse the architectures that it does not know.
void enableCuda(const CompileFlags &Flags,
                clang::CompilerInvocation &Invocation) {
  clang::LangOptions &Lang = Invocation.getLangOpts();
  Lang.CUDA = true;
  Lang.GPURelocatableDeviceCode = true;
  // Any release since 9.2 selects today's launch function.
  Invocation.getTargetOpts().SDKVersion = VersionTuple(12, 0);
  if (Flags.ClangCuda)
    Invocation.getFrontendOpts().AuxTriple = "nvptx64-nvidia-cuda";
}

bool findsHeader(const clang::CompilerInvocation &Invocation, StringRef Name) {
  return any_of(Invocation.getHeaderSearchOpts().UserEntries,
                [&](const auto &Folder) {
                  return sys::fs::exists(Folder.Path + "/" + Name);
                });
}

/// Whether Clang knows the processor, and has found its standard headers.
bool canParseFor(clang::CompilerInvocation &Invocation, Language Lang) {
  clang::DiagnosticOptions Options;
  clang::IgnoringDiagConsumer Silence;
  clang::DiagnosticsEngine Diags(clang::DiagnosticIDs::create(), Options,
                                 &Silence, /*ShouldOwnClient=*/false);
  clang::TargetOptions Target = Invocation.getTargetOpts();
  IntrusiveRefCntPtr<clang::TargetInfo> Known =
      clang::TargetInfo::CreateTargetInfo(Diags, Target);
  auto Finds = [&](StringRef Name) { return findsHeader(Invocation, Name); };
  return Known && (Finds("bits/types.h") || Finds("bits/alltypes.h")) &&
         (Lang == Language::C || Finds("bits/c++config.h") ||
          Finds("__config"));
}

Expected<std::shared_ptr<clang::CompilerInvocation>>
runDriver(const Job &TheJob) {
  Arguments Args = driverArguments(TheJob);
  std::vector<const char *> Pointers;
  for (const std::string &Arg : Args)
    Pointers.push_back(Arg.c_str());

  clang::DiagnosticOptions DiagnosticOptions;
  clang::TextDiagnosticBuffer Messages;
  clang::CreateInvocationOptions Options;
  Options.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), DiagnosticOptions, &Messages,
      /*ShouldOwnClient=*/false);
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      clang::createInvocation(Pointers, Options);
  if (Messages.err_begin() != Messages.err_end())
    return createStringError(Messages.err_begin()->second);
  if (!Invocation)
    return createStringError("Clang does not accept the flags");

  // The driver reaches GCC's folders by long detours, which every lookup of a
  // header would walk again.
  for (auto &Folder : Invocation->getHeaderSearchOpts().UserEntries)
    if (SmallString<256> Real; StringRef(Folder.Path).contains("/../") &&
                               !sys::fs::real_path(Folder.Path, Real))
      Folder.Path = Real.str();
  Invocation->getLangOpts().IsHeaderFile = TheJob.Source.IsHeader;
  if (TheJob.Source.Flags.Lang == Language::Cuda)
    enableCuda(TheJob.Source.Flags, *Invocation);
  return Invocation;
}

/// Uses the system's standard headers. If it has none, or none for C++17, uses
/// those of the user's compiler.
Expected<std::shared_ptr<clang::CompilerInvocation>>
withStandardHeaders(const Job &TheJob) {
  Language Lang = TheJob.Source.Flags.Lang;
  auto Invocation = runDriver(TheJob);
  if (!Invocation || Lang == Language::OpenCl ||
      any_of(TheJob.Source.Flags.HostFlags, selectsLibrary) ||
      findsHeader(**Invocation,
                  Lang == Language::C ? "stdio.h" : "string_view"))
    return Invocation;
  Job Redirected = TheJob;
  append_range(Redirected.Source.Flags.HostFlags, hostCompiler().ClangFlags);
  return runDriver(Redirected);
}

} // namespace

Expected<std::shared_ptr<clang::CompilerInvocation>>
makeInvocation(const Job &TheJob) {
  const CompileFlags &Given = TheJob.Source.Flags;
  auto Invocation = withStandardHeaders(TheJob);
  if (none_of(Given.HostFlags, selectsMachine) ||
      Given.Lang == Language::OpenCl ||
      (Invocation && canParseFor(**Invocation, Given.Lang)))
    return Invocation;
  consumeError(Invocation.takeError());

  // This machine stands in. A sysroot still gives the libraries that it lacks.
  Job Native = TheJob;
  std::vector<std::string> &HostFlags = Native.Source.Flags.HostFlags;
  erase_if(HostFlags, selectsMachine);
  for (StringRef Flag : Given.HostFlags)
    if (Flag.consume_front("--sysroot="))
      HostFlags.push_back(("-idirafter" + Flag + "/usr/include").str());
  return withStandardHeaders(Native);
}

} // namespace floatclean
