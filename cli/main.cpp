#include "command_line.h"
#include "console.h"
#include "file_names.h"
#include "hand_over.h"
#include "imagemagick.h"
#include "pixwind/pixwind.h"
#include "platform/ending_signals.h"
#include "platform/process.h"

int main(int argc, char** argv) {
  using namespace pixwind::cli;
  std::vector<std::string> words(argv, argv + argc);
  if (words.empty()) words.emplace_back("pixwind");
  pixwind::system::before_ending_by_signal([] { pixwind::remove_temporary_files(); });
  int status = 0;
  const std::optional<Failure> failure = attempt([&] {
    pixwind::obey_site(find_site_files(is_link_name(words[0])));
    status = perform_or_hand_over(parse_command_line(words, expand_name));
  });
  if (!failure) return status;
  std::fprintf(stderr, "pixwind: %s\n", failure->message.c_str());
  // From compare, a 1 means that the pictures differ.
  return verb_of(words) == "compare" ? kBadUsage : failure->status;
}
