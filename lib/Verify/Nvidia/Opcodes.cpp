#include "Opcodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace floatclean::verify::nvidia {

/// What is not listed is `Other`, as the uniform datapath's instructions are.
static constexpr std::pair<OpKind, StringRef> MnemonicsByKind[] = {
    {OpKind::Fp32, "FADD FADD32I FADD2 FMUL FMUL32I FMUL2 FFMA FFMA32I FFMA2 "
                   "FSWZADD RRO"},
    {OpKind::Fp32Compare, "FSETP FSET FSEL FMNMX FMNMX3 FCMP FCHK"},
    {OpKind::Fp64, "DADD DMUL DFMA DSETP DSET DMNMX"},
    {OpKind::Int,
     "IADD IADD3 IADD32I ISCADD ISCADD32I VIADD LEA LOP LOP3 LOP32I SHF SHL "
     "SHR ISETP ISET ICMP IMNMX VIMNMX VIMNMX3 VIADDMNMX IABS SEL PRMT BFE BFI "
     "BMSK SGXT VABSDIFF VABSDIFF4 XMAD I2FP F2IP I2IP"},
    {OpKind::IntMultiply, "IMAD IMAD32I IMUL IMUL32I IDP IDP4A"},
    {OpKind::Sfu, "MUFU F2F F2I I2F I2I FRND POPC FLO BREV"},
    {OpKind::Half, "HADD2 HADD2_32I HMUL2 HMUL2_32I HFMA2 HFMA2_32I HSET2 "
                   "HSETP2 HMNMX2 F2FP"},
    {OpKind::Tensor, "HMMA IMMA BMMA DMMA QMMA OMMA HGMMA IGMMA QGMMA BGMMA "
                     "UTCHMMA UTCIMMA UTCQMMA UTCOMMA"},
    {OpKind::Load, "LD LDG LDS LDL LDSM LDGSTS TEX TEXS TLD TLDS TLD4 TLD4S "
                   "TXD SULD"},
    {OpKind::Store, "ST STG STS STL STSM SUST ATOM ATOMG ATOMS RED REDG"},
};

static constexpr std::pair<StringRef, Fp64Role> RolesByMnemonic[] = {
    {"DADD", Fp64Role::Add},         {"DMUL", Fp64Role::Multiply},
    {"DFMA", Fp64Role::MultiplyAdd}, {"DSETP", Fp64Role::Compare},
    {"DSET", Fp64Role::Compare},     {"DMNMX", Fp64Role::Compare},
    {"DMMA", Fp64Role::Other},
};

static constexpr std::pair<StringRef, unsigned> BytesByModifier[] = {
    {"U8", 1},  {"S8", 1},  {"U16", 2}, {"S16", 2},  {"64", 8},
    {"U64", 8}, {"S64", 8}, {"F64", 8}, {"128", 16}, {"256", 32},
};

static bool isConversion(StringRef Mnemonic) {
  return llvm::is_contained({"F2F", "F2I", "I2F", "FRND"}, Mnemonic);
}

OpKind kindOf(const Instruction &I) {
  static const llvm::StringMap<OpKind> Kinds = [] {
    llvm::StringMap<OpKind> Map;
    for (auto [Kind, Mnemonics] : MnemonicsByKind)
      for (StringRef Mnemonic : llvm::split(Mnemonics, ' '))
        Map[Mnemonic] = Kind;
    return Map;
  }();
  StringRef Mnemonic = I.mnemonic();
  auto Found = Kinds.find(Mnemonic);
  if (Found == Kinds.end() || isMove(I))
    return OpKind::Other;
  if (isConversion(Mnemonic) && I.Opcode.contains("64"))
    return OpKind::Convert64;
  return Found->second;
}

std::optional<Fp64Role> fp64RoleOf(const Instruction &I) {
  if (!I.Opcode.starts_with("D") && !I.Opcode.contains("64"))
    return std::nullopt;
  StringRef Mnemonic = I.mnemonic();
  for (auto [Name, Role] : RolesByMnemonic)
    if (Name == Mnemonic)
      return Role;
  if (I.hasModifier("RCP64H"))
    return Fp64Role::DivideSeed;
  if (I.hasModifier("RSQ64H"))
    return Fp64Role::SqrtSeed;
  if (!I.hasModifier("F64"))
    return std::nullopt;
  if (Mnemonic == "F2F" && !I.Opcode.contains("F64.F64"))
    return Fp64Role::FloatConversion;
  return isConversion(Mnemonic) ? Fp64Role::IntConversion : Fp64Role::Other;
}

bool widensToDouble(const Instruction &I) {
  // The result's type comes before the operand's.
  return (I.mnemonic() == "I2F" && I.hasModifier("F64")) ||
         (I.mnemonic() == "F2F" && I.Opcode.contains(".F64.") &&
          (I.Opcode.contains("F64.F32") || I.Opcode.contains("F64.F16") ||
           I.Opcode.contains("F64.BF16")));
}

bool isMove(const Instruction &I) {
  StringRef Mnemonic = I.mnemonic();
  // ptxas spreads moves over the multipliers: 0 * 0 + x.
  if (Mnemonic == "IMAD" || Mnemonic == "HFMA2")
    return I.Operands.contains("RZ, RZ, ") && !I.hasModifier("X");
  return llvm::is_contained({"MOV", "MOV32I", "UMOV", "CS2R"}, Mnemonic);
}

bool isShiftOrComparison(const Instruction &I) {
  return llvm::is_contained(
      {"SHF", "SHL", "SHR", "ISETP", "ISET", "ICMP", "IMNMX"}, I.mnemonic());
}

bool isCall(const Instruction &I) {
  return llvm::is_contained({"CALL", "CAL", "JCAL"}, I.mnemonic());
}

bool accessesGlobalMemory(const Instruction &I) {
  return llvm::is_contained(
      {"LDG", "STG", "LD", "ST", "LDGSTS", "ATOM", "ATOMG", "RED", "REDG"},
      I.mnemonic());
}

unsigned accessBytes(const Instruction &I) {
  for (auto [Modifier, Bytes] : BytesByModifier)
    if (I.hasModifier(Modifier))
      return Bytes;
  return 4;
}

} // namespace floatclean::verify::nvidia
