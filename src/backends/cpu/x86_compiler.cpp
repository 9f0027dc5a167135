// Compiles point programs to AVX2 or AVX-512 code. Each instruction of a program becomes the one
// that the interpreter would execute, so the bits are the same; only the trips to memory go.

#include "backends/cpu/planar.h"

#if defined(__x86_64__)

#include <xbyak/xbyak.h>

#include <bit>
#include <limits>
#include <list>
#include <map>
#include <utility>

#include "plan/samples.h"

namespace pixwind::cpu {
namespace {

using plan::Op;
using Xbyak::Operand;
using Xbyak::Xmm;

/// Of the compiled code: in rdi, rsi, rdx and rcx. While it runs, r8 counts samples.
using NativeFunction = void(std::byte* const* planes, std::int64_t count,
                            const std::byte* constants, std::byte* spills);

/// Writes the loop. Its body holds `copies` of the program, on neighbouring vectors and interleaved
/// instruction by instruction, which hides their latency. A *value* is one copy of an instruction's
/// result; when registers run out, the one that is needed last goes to memory.
class X86Writer : public Xbyak::CodeGenerator {
 public:
  X86Writer(const PlanarProgram& program, int vector_bytes)
      : CodeGenerator(kBytesPerInstruction * (program.point.code.size() + 8),
                      Xbyak::DontSetProtectRWE),
        program_(program),
        code_(program.point.code),
        vector_bytes_(vector_bytes),
        is_wide_(vector_bytes == 64),
        copies_(is_wide_ ? 4 : 2),
        first_(vector(0)),
        second_(vector(1)),
        holders_(is_wide_ ? 32 : 16, kNobody),
        places_(code_.size() * copies_),
        readers_(code_.size()) {
    for (int i = static_cast<int>(code_.size()) - 1; i >= 0; --i) {
      for (const int operand : code_[i].operands) {
        if (operand != plan::kNoOperand) readers_[operand].push_back(i);
      }
    }
    Xbyak::Label again;
    endbr64();
    xor_(r8d, r8d);
    L(again);
    for (int i = 0; i < std::ssize(code_); ++i) write_instruction(i);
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
  std::size_t spill_bytes() const { return static_cast<std::size_t>(slot_count_) * vector_bytes_; }

 private:
  static constexpr std::size_t kBytesPerInstruction = 1024;
  static constexpr int kNobody = -1;
  static constexpr int kScratchRegisters = 2;  // first_ and second_

  struct Place {
    int reg = kNobody;
    int slot = kNobody;
  };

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

  int value_of(int instruction, int copy) const {
    return instruction * copies_ + (code_[instruction].op == Op::Constant ? 0 : copy);
  }

  // A register for a value. Those handed out for this copy of this instruction stay as they are.
  Xmm assign(int value) {
    const auto wait = [&](int reg) {
      if (std::ranges::find(pinned_, reg) != pinned_.end()) return -1;
      if (holders_[reg] == kNobody) return std::numeric_limits<int>::max();
      const std::vector<int>& readers = readers_[holders_[reg] / copies_];
      return (readers.empty() ? 0 : readers.back() * copies_) + holders_[reg] % copies_;
    };
    int best = kScratchRegisters;
    for (int reg = best; reg < std::ssize(holders_); ++reg) {
      if (wait(reg) > wait(best)) best = reg;
    }
    if (holders_[best] != kNobody) evict(holders_[best]);
    holders_[best] = value;
    places_[value].reg = best;
    pinned_.push_back(best);
    return vector(best);
  }

  void evict(int value) {
    Place& place = places_[value];
    if (place.slot == kNobody && code_[value / copies_].op != Op::Constant) {
      if (idle_slots_.empty()) idle_slots_.push_back(slot_count_++);
      place.slot = idle_slots_.back();
      idle_slots_.pop_back();
      vmovaps(slot(place.slot), vector(place.reg));
    }
    place.reg = kNobody;
  }

  void forget(int value) {
    const Place place = std::exchange(places_[value], {});
    if (place.reg != kNobody) holders_[place.reg] = kNobody;
    if (place.slot != kNobody) idle_slots_.push_back(place.slot);
  }

  Xmm in_register(int value) {
    const plan::Instruction& instruction = code_[value / copies_];
    const Place place = places_[value];
    if (place.reg != kNobody) {
      pinned_.push_back(place.reg);
      return vector(place.reg);
    }
    const Xmm to = assign(value);
    if (instruction.op == Op::Constant) {
      vmovaps(to, constant(instruction.constant));
    } else if (place.slot != kNobody) {
      vmovaps(to, slot(place.slot));
    } else {
      load(to, instruction.input, value % copies_);
    }
    return to;
  }

  // Where an x86 instruction takes a register or memory. It lasts until the next instruction.
  const Operand& anywhere(int value) {
    const plan::Instruction& instruction = code_[value / copies_];
    const Place place = places_[value];
    if (place.reg == kNobody && instruction.op == Op::Constant) {
      return addresses_.emplace_back(constant(instruction.constant));
    }
    if (place.reg == kNobody && place.slot != kNobody) {
      return addresses_.emplace_back(slot(place.slot));
    }
    return registers_.emplace_back(in_register(value));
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
    clamp_and_truncate(first_, first_, 0, is_byte ? 255 : 65535);
    if (is_wide_) return is_byte ? vpmovdb(to, first_) : vpmovdw(to, first_);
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

  void compute(int number, int copy) {
    const plan::Instruction& instruction = code_[number];
    const auto operand = [&](int k) { return value_of(instruction.operands[k], copy); };
    const auto optional = [&](int k) -> const Operand& {
      return instruction.operands[k] != plan::kNoOperand ? anywhere(operand(k)) : first_;
    };
    const Xmm a = in_register(operand(0));
    const Operand& b = optional(1);
    const Operand& c = optional(2);
    const Xmm d = instruction.op == Op::IfLess ? in_register(operand(3)) : first_;
    const Xmm to = assign(value_of(number, copy));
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
      case Op::Random: break;
    }
  }

  // Samples and constants are loaded only when something reads them.
  void write_instruction(int number) {
    const plan::Instruction& instruction = code_[number];
    const std::vector<int>& results = program_.point.results;
    const auto is_last_read = [&](int operand) {
      return operand != plan::kNoOperand && readers_[operand].front() == number;
    };
    for (int copy = 0; copy < copies_; ++copy) {
      if (instruction.operands[0] != plan::kNoOperand) compute(number, copy);
      for (int c = 0; c < std::ssize(results); ++c) {
        if (results[c] != number) continue;
        const int plane = static_cast<int>(program_.input_types.size()) + c;
        store(in_register(value_of(number, copy)), plane, copy);
      }
      if (readers_[number].empty()) forget(value_of(number, copy));
      for (const int operand : instruction.operands) {
        if (is_last_read(operand)) forget(value_of(operand, copy));
      }
      pinned_.clear();
      addresses_.clear();
      registers_.clear();
    }
    for (const int operand : instruction.operands) {
      if (operand != plan::kNoOperand) readers_[operand].pop_back();
    }
  }

  const PlanarProgram& program_;
  const std::vector<plan::Instruction>& code_;
  const int vector_bytes_;
  const bool is_wide_;
  const int copies_;
  const Xmm first_;
  const Xmm second_;

  std::vector<int> holders_;               // for each register, its value
  std::vector<Place> places_;              // for each value
  std::vector<std::vector<int>> readers_;  // for each instruction, those still to come, last first
  std::vector<int> pinned_;
  std::list<Xbyak::Address> addresses_;  // these two keep what anywhere() returned
  std::list<Xmm> registers_;
  std::vector<int> idle_slots_;
  int slot_count_ = 0;
  std::map<std::uint32_t, int> constants_;
};

class NativeRunner : public PlanarRunner {
 public:
  NativeRunner(PlanarProgram program, int vector_bytes)
      : program_(std::move(program)),
        writer_(program_, vector_bytes),
        constants_(writer_.constants()) {
    writer_.setProtectModeRE();
  }

  void begin(Workbench& bench) const override {
    bench.register_memory.reserve(writer_.spill_bytes());
  }

  void run(std::byte* const* planes, int count, Workbench& bench) const override {
    writer_.getCode<NativeFunction*>()(planes, count, constants_.data(),
                                       bench.register_memory.data());
  }

 private:
  PlanarProgram program_;  // the code holds the addresses of its tables
  X86Writer writer_;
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
