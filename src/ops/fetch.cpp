#include "ops/fetch.h"

namespace pixwind::ops {

Band fetch(plan::Evaluator& evaluator, const plan::NodePtr& picture, SampleType type) {
  const plan::NodePtr stored = plan::stored_as(picture, type);
  const plan::NodePtr held = evaluator.on_host(stored, {"a copy", stored->layout, copy_rows});
  return std::get<plan::Input>(held->primitive).source->whole;
}

}  // namespace pixwind::ops
