#pragma once

#include <vector>

#include "exec/pass.h"
#include "plan/evaluator.h"

namespace pixwind::exec {

/// Plans pictures, runs their passes, and holds whole what must be. Threads may use it at once, on
/// pictures that share no stream.
class Executor : public plan::Evaluator {
 public:
  explicit Executor(const PassContext& context) : context_(context) {}

  /// A whole band as the destination has the picture's layout, and overlaps none of its sources.
  void run(const plan::NodePtr& picture, const Destination& to);

  /// The same, for a picture that has been planned. `programs` is empty, or has for each segment
  /// its program or null.
  void run(std::vector<plan::Segment> segments, const Destination& to,
           std::span<const std::unique_ptr<Program>> programs = {});

  plan::NodePtr hold(const plan::NodePtr& picture) override;
  plan::NodePtr compute(const plan::NodePtr& picture) override;
  plan::Tally tally(const plan::NodePtr& picture) override;
  Band fetch(const plan::NodePtr& picture, std::string_view purpose) override;
  plan::NodePtr on_host(const plan::NodePtr& picture, plan::HostStep step) override;

 private:
  Band allocate_whole(const Layout& layout) const;

  PassContext context_;
};

}  // namespace pixwind::exec
