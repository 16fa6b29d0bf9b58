// Writes a job back as flags for nvcc.

#include "floatclean/Project/FlagReader.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

/// nvcc would split a value at its commas.
static std::string protectCommas(StringRef Value) {
  std::string Result;
  for (char C : Value) {
    if (C == ',')
      Result += '\\';
    Result += C;
  }
  return Result;
}

std::vector<std::string> nvccFlags(const Job &Work) {
  const CompileFlags &Flags = Work.Source.Flags;
  const CodegenMode &Codegen = Flags.Codegen;
  std::vector<std::string> Words = {"-x", "cu", "-arch=" + Work.Architecture};
  auto Add = [&](StringRef Flag, ArrayRef<std::string> Values) {
    for (const std::string &Value : Values)
      append_values(Words, Flag.str(), protectCommas(Value));
  };
  auto AddIf = [&](bool Wanted, std::string Flag) {
    if (Wanted)
      Words.push_back(std::move(Flag));
  };
  auto AddSwitch = [&](StringRef Flag, bool Value, bool Implied) {
    AddIf(Value != Implied, (Flag + (Value ? "=true" : "=false")).str());
  };

  StringRef Version = StringRef(Flags.Standard).split("++").second;
  AddIf(!Version.empty(), ("-std=c++" + Version).str());
  AddIf(!Flags.HostCompiler.empty(), "-ccbin=" + Flags.HostCompiler);
  for (const std::string &Dir : Flags.QuoteIncludeDirs)
    Add("-Xcompiler", "-iquote'" + Dir + "'");
  Add("-I", Flags.IncludeDirs);
  Add("-isystem", Flags.SystemIncludeDirs);
  Add("-include", Flags.ForcedIncludes);
  for (const MacroFlag &Macro : Flags.Macros)
    Add(Macro.Undefine ? "-U" : "-D", Macro.Text);
  Add("-Xcompiler", Flags.HostFlags);

  AddIf(Codegen.FastMath, "--use_fast_math");
  AddSwitch("-ftz", Codegen.FlushToZero, Codegen.FastMath);
  AddSwitch("-prec-div", Codegen.PreciseDivision, !Codegen.FastMath);
  AddSwitch("-prec-sqrt", Codegen.PreciseSqrt, !Codegen.FastMath);
  AddSwitch("-fmad", Codegen.FusedMultiplyAdd, true);
  AddIf(Codegen.DeviceDebug, "-G");
  // Clang allows both without being asked.
  AddIf(Flags.RelaxedConstexpr || Flags.ClangCuda, "--expt-relaxed-constexpr");
  AddIf(Flags.ExtendedLambda || Flags.ClangCuda, "--extended-lambda");
  AddIf(Flags.RelocatableDeviceCode, "-rdc=true");
  append_range(Words, Flags.DeviceCodeFlags);
  return Words;
}

} // namespace floatclean
