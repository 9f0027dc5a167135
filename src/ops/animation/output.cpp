#include "ops/animation/output.h"

#include "base/fail.h"
#include "codecs/formats.h"
#include "codecs/names.h"
#include "ops/animation/icon_sizes.h"
#include "platform/descriptor.h"

namespace pixwind::ops {

void prepare_frames(const codecs::Format& format, const std::string& name, Job& job) {
  if (format.id == FileFormat::Ico) make_icon_sizes(job);
  if (format.id == FileFormat::Pdf && job.settings.page) {
    job.hint("-page: a PDF's page has the size of its picture; use -extent and -density");
  }
  if (job.size() < 2) return;
  const AnimationSettings& animation = job.settings.animation;
  if (format.holds.frames && animation.delay && animation.pictures_before_delay >= job.size()) {
    job.hint(
        "-delay: no picture was read after it, so it changed nothing; put it before the inputs, or "
        "use -set delay");
  }
  if (format.holds.pages || !job.has_frames() || !job.settings.files.adjoin ||
      codecs::parse_output_name(name, job.settings.defines()).has_pattern()) {
    return;
  }
  const Picture& first = job.peek(0);
  const codecs::Format* still = codecs::format_of(first.metadata).still_form;
  if (still == nullptr || still == &format || !first.stored) return;
  // A name such as "a.png[0-3]" or "a.apng" has asked for the frames.
  const codecs::InputName given = codecs::parse_input_name(first.stored->given);
  const auto& last = job.peek(job.size() - 1).stored;
  if (!given.pages.empty() ||
      codecs::find_format(given.word) == &codecs::format_of(first.metadata) || !last ||
      last->given != first.stored->given || last->page != job.size() - 1) {
    return;
  }
  job.settings.files.warn(
      fmt::format("{}: a {} holds one picture, so it gets the first of the {} frames of {}; a name "
                  "with %d gets all",
                  io::printable(name), format.name, job.size(), first.name()));
  job.list().resize(1);
}

}  // namespace pixwind::ops
