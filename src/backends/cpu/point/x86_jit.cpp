// Compiles point programs to AVX2 or AVX-512 code. Each instruction of a program becomes the one
// that the interpreter would execute, so the bits are the same; only the trips to memory go.

#include "backends/cpu/point/planar.h"

#if defined(__x86_64__)

#include <xbyak/xbyak.h>

#include <bit>
#include <map>
#include <variant>

#include "backends/cpu/point/register_allocator.h"
#include "plan/samples.h"

namespace pixwind::cpu {
namespace {

using plan::Op;
using Xbyak::Operand;
using Xbyak::Xmm;
using Value = RegisterAllocator::Value;

constexpr int kNone = RegisterAllocator::kNone;

/// Of the compiled code: in rdi, rsi, rdx and rcx. While it runs, r8 counts samples.
using NativeFunction = void(std::byte* const* planes, std::int64_t count,
                            const std::byte* constants, std::byte* spills);

/// Writes the loop. Its body holds copies of the program for neighbouring vectors, which hide each
/// other's latency.
class X86Jit : public Xbyak::CodeGenerator {
 public:
  X86Jit(const PlanarProgram& program, int vector_bytes)
      : CodeGenerator(kBytesPerInstruction * (program.point.code.size() + 8),
                      Xbyak::DontSetProtectRWE),
        program_(program),
        code_(program.point.code),
        vector_bytes_(vector_bytes),
        is_wide_(vector_bytes == 64),
        copies_(is_wide_ ? 4 : 2),
        first_(vector(0)),
        second_(vector(1)),
        allocator_(program.point, copies_, {kScratchRegisters, is_wide_ ? 32 : 16},
                   [this](int reg, int to) { vmovaps(slot(to), vector(reg)); }) {
    Xbyak::Label again;
    endbr64();
    xor_(r8d, r8d);
    L(again);
    for (int i = 0; i < std::ssize(code_); ++i) {
      for (int copy = 0; copy < copies_; ++copy) write_value({i, copy});
    }
    add(r8, copies_ * vector_bytes / 4);
    cmp(r8, rsi);
    jl(again, T_NEAR);
    vzeroupper();
    ret();
  }

  /// What the function needs in its last two arguments.
  Buffer constants() const {
    Buffer memory((constants_.size() + 1) * vector_bytes_);
    for (const auto& [bits, number] : constants_) {
      std::fill_n(memory.as<std::uint32_t>() + number * vector_bytes_ / 4, vector_bytes_ / 4, bits);
    }
    return memory;
  }
  std::size_t spill_bytes() const {
    return static_cast<std::size_t>(allocator_.slot_count()) * vector_bytes_;
  }

 private:
  static constexpr std::size_t kBytesPerInstruction = 1024;
  static constexpr int kScratchRegisters = 2;  // first_ and second_

  Xmm vector(int number) const {
    return Xmm(number, is_wide_ ? Operand::ZMM : Operand::YMM, 8 * vector_bytes_);
  }

  template <class T>
  Xbyak::Address constant(T value) {
    const auto entry = constants_.try_emplace(std::bit_cast<std::uint32_t>(value),
                                              static_cast<int>(constants_.size()));
    return ptr[rdx + entry.first->second * vector_bytes_];
  }

  Xbyak::Address slot(int number) const { return ptr[rcx + number * vector_bytes_]; }

  // It lasts until rax is next written.
  Xbyak::Address samples(int plane, SampleType type, int copy) {
    mov(rax, ptr[rdi + 8 * plane]);
    const int bytes = sample_bytes(type);
    return ptr[rax + r8 * bytes + copy * bytes * vector_bytes_ / 4];
  }

  Xmm in_register(Value value) {
    const plan::Instruction& instruction = code_[value.instruction];
    const auto [reg, saved] = allocator_.find(value);
    if (reg != kNone) return vector(reg);
    const Xmm to = vector(allocator_.assign(value));
    if (instruction.op == Op::Constant) {
      vmovaps(to, constant(instruction.constant));
    } else if (saved != kNone) {
      vmovaps(to, slot(saved));
    } else {
      load(to, instruction.input, value.copy);
    }
    return to;
  }

  // For where an x86 instruction takes a register or memory.
  std::variant<Xmm, Xbyak::Address> anywhere(Value value) {
    if (value.instruction == plan::kNoOperand) return first_;
    const plan::Instruction& instruction = code_[value.instruction];
    const auto [reg, saved] = allocator_.find(value);
    if (reg == kNone && instruction.op == Op::Constant) return constant(instruction.constant);
    if (reg == kNone && saved != kNone) return slot(saved);
    return in_register(value);
  }

  // These two follow plan/samples.h.
  void load(const Xmm& to, int plane, int copy) {
    const SampleType type = program_.input_types[plane];
    const Xbyak::Address from = samples(plane, type, copy);
    if (type == SampleType::F32) return vmovups(to, from);
    type == SampleType::U8 ? vpmovzxbd(to, from) : vpmovzxwd(to, from);
    vcvtdq2ps(to, to);
    if (type == SampleType::U16) vmulps(to, to, constant(plan::kLevelsPerU16));
  }

  void store(const Xmm& levels, int plane, int copy) {
    const SampleType type = program_.output_type;
    const bool is_byte = type == SampleType::U8;
    const Xbyak::Address to = samples(plane, type, copy);
    if (type == SampleType::F32) return vmovups(to, levels);
    if (!is_byte) vmulps(first_, levels, constant(plan::kU16PerLevel));
    vaddps(first_, is_byte ? levels : first_, constant(0.5F));
    if (is_wide_) {
      // What is too large converts to 2³¹, so the saturation of the store clamps it as well.
      vmaxps(first_, first_, constant(0.0F));
      vcvttps2dq(first_, first_);
      return is_byte ? vpmovusdb(to, first_) : vpmovusdw(to, first_);
    }
    clamp_and_truncate(first_, first_, 0, is_byte ? 255 : 65535);
    vextracti128(xmm1, ymm0, 1);
    vpackusdw(xmm0, xmm0, xmm1);
    if (!is_byte) return vmovups(to, xmm0);
    vpackuswb(xmm0, xmm0, xmm0);
    vmovq(to, xmm0);
  }

  void clamp_and_truncate(const Xmm& to, const Xmm& from, float least, float most) {
    vmaxps(to, from, constant(least));
    vminps(to, to, constant(most));
    vcvttps2dq(to, to);
  }

  void look_up(const Xmm& to, const Xmm& index, const std::vector<float>& table) {
    clamp_and_truncate(first_, index, 0, static_cast<float>(table.size() - 1));
    mov(rax, reinterpret_cast<std::uintptr_t>(table.data()));
    vxorps(to, to, to);  // or the gather would wait for the register's last value
    if (is_wide_) {
      kxnorw(k1, k0, k0);
      vgatherdps(to | k1, ptr[rax + first_ * 4]);
    } else {
      vpcmpeqd(second_, second_, second_);
      vgatherdps(to, ptr[rax + first_ * 4], second_);
    }
  }

  void choose(const Xmm& to, const Xmm& a, const Operand& b, const Operand& then,
              const Xmm& otherwise) {
    if (is_wide_) {
      vcmpltps(k1, a, b);
      vblendmps(to | k1, otherwise, then);
    } else {
      vcmpltps(first_, a, b);
      vblendvps(to, otherwise, then, first_);
    }
  }

  void compute(Value value) {
    const plan::Instruction& instruction = code_[value.instruction];
    const auto operand = [&](int k) { return Value{instruction.operands[k], value.copy}; };
    const auto as_operand = [](const Operand& either) -> const Operand& { return either; };
    const Xmm a = in_register(operand(0));
    const auto second = anywhere(operand(1));
    const auto third = anywhere(operand(2));
    const Operand& b = std::visit(as_operand, second);
    const Operand& c = std::visit(as_operand, third);
    const Xmm d = instruction.op == Op::IfLess ? in_register(operand(3)) : first_;
    const Xmm to = vector(allocator_.assign(value));
    constexpr int kDownQuietly = 9;
    switch (instruction.op) {
      case Op::Add: return vaddps(to, a, b);
      case Op::Subtract: return vsubps(to, a, b);
      case Op::Multiply: return vmulps(to, a, b);
      case Op::Divide: return vdivps(to, a, b);
      case Op::Fma: vmovaps(to, c); return vfmadd231ps(to, a, b);
      case Op::Min: return vminps(to, a, b);
      case Op::Max: return vmaxps(to, a, b);
      case Op::Abs: return vandps(to, a, constant(0x7fffffff));
      case Op::Floor:
        return is_wide_ ? vrndscaleps(to, a, kDownQuietly) : vroundps(to, a, kDownQuietly);
      case Op::IfLess: return choose(to, a, b, c, d);
      case Op::Sqrt: return vsqrtps(to, a);
      case Op::Exponent:
        vpsrld(to, a, 23);
        vandps(to, to, constant(255));
        vpsubd(to, to, constant(127));
        return vcvtdq2ps(to, to);
      case Op::Power2:
        clamp_and_truncate(to, a, -126, 127);
        vpaddd(to, to, constant(127));
        return vpslld(to, to, 23);
      case Op::Lookup: return look_up(to, a, *instruction.table);
      case Op::Sample:
      case Op::Constant:
      case Op::Random:
      case Op::X:
      case Op::Y: break;
    }
  }

  // Samples and constants are loaded only when something reads them.
  void write_value(Value value) {
    if (code_[value.instruction].operands[0] != plan::kNoOperand) compute(value);
    int plane = static_cast<int>(program_.input_types.size());
    for (const int result : program_.point.results) {
      if (result == value.instruction) store(in_register(value), plane, value.copy);
      ++plane;
    }
    allocator_.finish(value);
  }

  const PlanarProgram& program_;
  const std::vector<plan::Instruction>& code_;
  const int vector_bytes_;
  const bool is_wide_;
  const int copies_;
  const Xmm first_;
  const Xmm second_;
  RegisterAllocator allocator_;
  std::map<std::uint32_t, int> constants_;
};

class NativeRunner : public PlanarRunner {
 public:
  NativeRunner(PlanarProgram program, int vector_bytes)
      : program_(std::move(program)), jit_(program_, vector_bytes), constants_(jit_.constants()) {
    jit_.setProtectModeRE();
  }

  void begin(Scratch& scratch) const override {
    scratch.register_memory.reserve(jit_.spill_bytes());
  }

  void run(std::byte* const* planes, int count, Scratch& scratch) const override {
    jit_.getCode<NativeFunction*>()(planes, count, constants_.data(),
                                    scratch.register_memory.data());
  }

 private:
  PlanarProgram program_;  // the code holds the addresses of its tables
  X86Jit jit_;
  Buffer constants_;
};

}  // namespace

std::unique_ptr<PlanarRunner> compiled(const PlanarProgram& program, int vector_bytes) {
  if (vector_bytes == 0) return nullptr;
  try {
    return std::make_unique<NativeRunner>(program, vector_bytes);
  } catch (const Xbyak::Error& error) {
    if (error != Xbyak::ERR_CANT_PROTECT && error != Xbyak::ERR_CANT_ALLOC) throw;
    return nullptr;
  }
}

}  // namespace pixwind::cpu

#else

std::unique_ptr<pixwind::cpu::PlanarRunner> pixwind::cpu::compiled(const PlanarProgram& /*program*/,
                                                                   int /*vector_bytes*/) {
  return nullptr;
}

#endif
