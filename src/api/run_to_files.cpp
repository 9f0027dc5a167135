// The ends of a Run that encode its pictures.

#include <algorithm>

#include "api/run.h"
#include "base/fail.h"
#include "codecs/formats.h"
#include "core/parallel.h"
#include "exec/holding.h"
#include "exec/turns.h"
#include "ops/files/outputs.h"

namespace pixwind {

void Run::to_file(const std::string& output) {
  if (ops::prepare_output(output, job_)) {
    write(*codecs::open_output(output, job_.size(), job_.settings.files));
  }
  finish();
}

std::vector<std::uint8_t> Run::to_bytes(std::string_view format) {
  std::vector<std::uint8_t> contents;
  const auto file = codecs::open_memory_output(format, job_.size(), job_.settings.files, contents);
  const codecs::Format* known =
      format.empty() ? &codecs::format_of(job_.peek(0).metadata) : codecs::find_format(format);
  if (job_.size() > 1 && known != nullptr && known->write != nullptr && !known->holds.pages) {
    fail_usage("the pipeline gives {} pictures, and a {} holds one", job_.size(), known->name);
  }
  ops::suit_to_format(format, "output", job_);
  write(*file);
  finish();
  return contents;
}

void Run::write(codecs::Output& files) {
  constexpr int kMostPagesAtOnce = 8;  // each may be held whole, and more than once
  const int at_once = std::min({job_.size(), job_.settings.files.threads, kMostPagesAtOnce});
  pages_in_turn_ = std::max(1, job_.size() / at_once);
  watch_.expect(job_.size());
  std::optional<exec::MemoryReservation> reservation;
  // Some codecs hold a picture whole: the input's, and the output's.
  if (options_.runs_to_come)
    reservation.emplace(2 * job_.largest_input_bytes(), job_.settings.limits());
  if (at_once > 1 && !job_.has_frames()) {
    write_side_by_side(files, at_once);
  } else {
    for (int i = 0; i < job_.size(); ++i) write_in_turn(files, i);
  }
  watch_.finish();
  if (options_.on_outputs && !files.paths().empty()) options_.on_outputs(files.paths());
  ops::deliver(files, job_);
}

void Run::write_in_turn(codecs::Output& files, int index) {
  ops::Picture& picture = job_.picture(index);
  exec::Executor& engine = executor();
  PictureInfo info = ops::result_info(picture, job_.settings);
  info.layout = files.layout_for(info);
  const std::unique_ptr<RowSink> sink = files.add(info);
  engine.run(ops::result_pixels(picture, info.layout), {.sink = sink.get(), .progress = 1});
  take_findings(index);
  job_.release(index);
}

// Each thread computes a page into memory, and then waits for its turn to encode it. Errors too
// wait for their turn, so that it is always the first bad page that is reported.
void Run::write_side_by_side(codecs::Output& files, int at_once) {
  constexpr std::int64_t kLargestPageBytes = 32 << 20;  // a larger one streams, in its turn
  exec::Turns turns;
  parallel_for(job_.size(), at_once, [&](int index, int /*slot*/) {
    std::exception_ptr error;
    try {
      ops::Picture& picture = job_.picture(index);
      const Layout layout = ops::result_info(picture, job_.settings).layout;
      // Another format may want the samples otherwise, and must then not find them rounded.
      const bool is_exact = layout.type == picture.layout().type;
      if (is_exact &&
          layout.row_bytes() * layout.height <=
              std::min(kLargestPageBytes, job_.settings.limits().memory_bytes / at_once)) {
        picture.node = executor().compute(picture.node);
      }
    } catch (...) {
      error = std::current_exception();
    }
    turns.take(index, [&] {
      if (error) std::rethrow_exception(error);
      write_in_turn(files, index);
    });
  });
}

}  // namespace pixwind
