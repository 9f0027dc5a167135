#include "ops/compose/shelves.h"

#include <algorithm>
#include <deque>
#include <set>

#include "core/parallel.h"
#include "ops/geometry/framing.h"

namespace pixwind::ops {
namespace {

// Large enough that planning a strip costs nothing beside computing it.
constexpr int kStripPixels = 1 << 21;

std::set<const plan::Node*> nodes_of(const plan::NodePtr& picture) {
  std::set<const plan::Node*> seen;
  for (std::vector left{picture.get()}; !left.empty();) {
    const plan::Node* node = left.back();
    left.pop_back();
    if (!seen.insert(node).second) continue;
    for (const plan::NodePtr& input : node->inputs) left.push_back(input.get());
  }
  return seen;
}

// Whether computing it strip by strip does no work twice, and reads no stream twice.
bool can_be_cut(const plan::NodePtr& picture) {
  return std::ranges::all_of(nodes_of(picture), [](const plan::Node* node) {
    if (const auto* input = std::get_if<plan::Input>(&node->primitive))
      return !input->source->stream;
    return std::holds_alternative<plan::Remap>(node->primitive) ||
           std::holds_alternative<plan::Point>(node->primitive);
  });
}

/// The rows of some shelves.
class ShelfRows : public RowSource {
 public:
  ShelfRows(std::deque<Shelf> shelves, const Layout& layout, plan::Evaluator& evaluator,
            int threads)
      : shelves_(std::move(shelves)), info_{layout}, evaluator_(evaluator), threads_(threads) {}

  const PictureInfo& info() const override { return info_; }

  void read(const MutableImageView& rows) override {
    for (int y = 0; y < rows.layout.height; ++y, ++next_row_) {
      if (parts_.empty() || next_row_ == parts_[0].view.layout.height) compute_next();
      std::byte* to = rows.row(y);
      for (const Band& part : parts_) {
        to = std::copy_n(part.view.row(next_row_), part.view.layout.row_bytes(), to);
      }
    }
  }

 private:
  void compute_next() {
    Shelf shelf = shelves_.front();
    const int height = shelf[0]->layout.height;
    const int left = height - rows_taken_;
    const int rows = std::ranges::all_of(shelf, can_be_cut)
                         ? std::min(left, ceil_div(kStripPixels, info_.layout.width))
                         : left;
    for (plan::NodePtr& part : shelf)
      part = window(part, {part->layout.width, rows, 0, rows_taken_});
    rows_taken_ = (rows_taken_ + rows) % height;
    if (rows_taken_ == 0) shelves_.pop_front();
    parts_.assign(shelf.size(), {});
    parallel_for(static_cast<int>(shelf.size()), threads_, [&](int index, int /*slot*/) {
      const plan::NodePtr part = std::move(shelf[index]);
      parts_[index] = evaluator_.fetch(plan::levels_as(part, info_.layout.type), {});
    });
    next_row_ = 0;
  }

  std::deque<Shelf> shelves_;
  PictureInfo info_;
  plan::Evaluator& evaluator_;
  int threads_;
  int rows_taken_ = 0;       // of the first shelf
  std::vector<Band> parts_;  // the latest of them
  int next_row_ = 0;         // in those parts
};

}  // namespace

plan::NodePtr stacked(std::vector<Shelf> shelves, const Job& job, const Settings& settings) {
  Layout layout{0, 0, shelves[0][0]->layout.channels, SampleType::U8};
  for (const plan::NodePtr& part : shelves[0]) layout.width += part->layout.width;
  for (const Shelf& shelf : shelves) {
    layout.height += shelf[0]->layout.height;
    for (const plan::NodePtr& part : shelf) {
      const SampleType type = part->layout.type;
      if (type == SampleType::F32 || (type == SampleType::U16 && layout.type == SampleType::U8)) {
        layout.type = type;
      }
    }
  }
  auto source = std::make_shared<Source>(Source{std::make_unique<ShelfRows>(
      std::deque(std::move_iterator(shelves.begin()), std::move_iterator(shelves.end())), layout,
      job.evaluator(), settings.files.threads)});
  // Unlike a file's floats, these are already levels.
  return std::make_shared<const plan::Node>(plan::Node{plan::Input{std::move(source)}, layout});
}

std::vector<const Source*> streams_of(const plan::NodePtr& picture) {
  std::vector<const Source*> streams;
  for (const plan::Node* node : nodes_of(picture)) {
    const auto* input = std::get_if<plan::Input>(&node->primitive);
    if (input != nullptr && input->source->stream) streams.push_back(input->source.get());
  }
  return streams;
}

}  // namespace pixwind::ops
