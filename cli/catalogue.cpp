#include "catalogue.h"

#include <algorithm>

namespace pixwind::cli {

std::vector<OptionInfo> own_options() {
  return {
      {"--device",
       {"DEVICE"},
       "Run on auto, cpu, opencl or opencl:N",
       "opencl is the best OpenCL device; `pixwind devices` lists them. A device that is named is\n"
       "used, or the command fails. auto, the default, takes whichever of the CPU and a GPU "
       "should\n"
       "finish sooner, and the CPU if the GPU fails. PIXWIND_DEVICE sets another default.\n"
       "For checking results there are also reference, and cpu:avx512, cpu:avx2, cpu:neon and "
       "cpu:scalar.",
       {},
       {"auto", "cpu", "opencl"}},
      {"--threads",
       {"N"},
       "Compute on N threads",
       "The default is PIXWIND_THREADS, else every core that the process may use, within\n"
       "MAGICK_THREAD_LIMIT and OMP_NUM_THREADS. With more than one thread for a file, its\n"
       "decoding and encoding each get a thread besides."},
      {"--pipeline",
       {"FILE"},
       "Take options from a saved pipeline",
       "They go in at this place. Like a script, a pipeline may read and write files."},
      {"--save-pipeline",
       {"FILE"},
       "Save the options as JSON, and run nothing",
       "The line has no output. Any inputs are saved too, by their names."},
      {"--explain",
       {},
       "Say on stderr what ran where, and for how long",
       "--explain=json says it as JSON."},
      {"--trace",
       {"FILE"},
       "Write what each thread did, and when, for Perfetto",
       "The file is in Chrome's trace event format."},
      {"--findings",
       {"FILE"},
       "Write a line of JSON for each page that -clean-page worked on",
       "It has the repairs, the angles with their confidences, and any doubts. - is stdout."},
      {"--review",
       {"FILE"},
       "Write an HTML sheet of the cleaned pages, before and after",
       "The doubtful ones come first. The pictures are inside the file."},
      {"--json",
       {},
       "Make mogrify, identify and devices print JSON",
       "mogrify prints a line for each file."},
      {"--recursive",
       {},
       "Make mogrify take the pictures in folders, at any depth",
       "They are known by their extensions. Hidden files and links to folders are passed over. "
       "With\n"
       "-path, the folders inside are made again there."},
      {"--skip-existing",
       {},
       "Make mogrify pass over files whose result exists",
       "Results appear whole or not at all, so this resumes a batch. It needs -path or -format."},
      {"--calibrate",
       {},
       "Make devices measure each device, for auto to go by",
       "The rates are saved in the cache folder, and hold until the hardware or a driver changes."},
      {"--help",
       {"[OPTION]"},
       "Show the options, or the details of one",
       "A verb has a page too. In place of an option, man gives the manual page, and bash, zsh or "
       "fish the completion for "
       "that\nshell."},
      {"--version", {}, "Show the version", ""},
      {"-version",
       {},
       "Show the version as ImageMagick does, for programs that parse it",
       "It names the ImageMagick whose results pixwind gives."},
      {"-list",
       {"NAME"},
       "List the formats, fonts, limits or policy, or the words that an option takes",
       "NAME is format, font, resource, policy, or an option such as gravity, compose or filter."},
  };
}

std::string_view magick_verb(std::string_view word) {
  for (const Verb& verb : kVerbs) {
    if (word == verb.name && std::ranges::count(kOwnVerbs, word) == 0) return verb.name;
  }
  const auto* missing = std::ranges::find(kMissingTools, word);
  return missing != std::end(kMissingTools) ? *missing : "";
}

std::vector<OptionInfo> verb_options(std::string_view verb) {
  if (verb == "mogrify") {
    return {{"-path", {"FOLDER"}, "Write the results into this folder, which must exist"},
            {"-format", {"EXTENSION"}, "Write the results in this format, with this extension"}};
  }
  if (verb == "composite") {
    return {{"-geometry", {"WxH+X+Y"}, "Resize the top picture, and place it from the -gravity"},
            {"-dissolve", {"PERCENT"}, "Let the top picture show by this much"},
            {"-blend", {"PERCENT"}, "Mix the two pictures, with this share of the top one"},
            {"-watermark", {"PERCENT"}, "Lighten and darken the picture by the top one, this much"},
            {"-tile", {}, "Repeat the top picture all over the other"}};
  }
  if (verb != "montage") return {};
  return {
      {"-tile", {"COLUMNSxROWS"}, "Set the grid; more pictures than it holds make more sheets"},
      {"-geometry", {"WxH+X+Y"}, "Set the size of a cell and its margins, 120x120+4+3> by default"},
      {"-title", {"TEXT"}, "Write a title above the pictures"},
      {"-border", {"WIDTH"}, "Give each picture a border of -bordercolor"},
      {"-borderwidth", {"WIDTH"}, "The same as -border"},
      {"-frame", {"WxH+OUTER+INNER"}, "Give each cell a bevelled frame of -mattecolor"},
      {"+frame", {}, "Give the cells no frame"},
      {"-shadow", {}, "Let each picture cast a shadow"},
      {"+shadow", {}, "Let them cast none"},
      {"-texture", {"FILE"}, "Repeat a picture in place of the -background"},
      {"-mode",
       {"MODE"},
       "Choose Frame, Unframe, or Concatenate for pictures side by side",
       "",
       {},
       {"Frame", "Unframe", "Concatenate"}}};
}

std::string synopsis(const OptionInfo& option) {
  std::string text = option.name;
  for (const std::string& argument : option.arguments) text += " " + argument;
  return text;
}

std::string in_capitals(std::string_view text) {
  std::string capitals(text);
  for (char& c : capitals) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return capitals;
}

std::string wrapped(std::string text, std::size_t columns) {
  std::size_t line = 0;
  std::size_t blank = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') line = i + 1;
    if (text[i] == ' ') blank = i;
    if (i >= line + columns && blank > line) {
      text[blank] = '\n';
      line = blank + 1;
    }
  }
  return text;
}

std::vector<Section> sections() {
  std::vector<Section> all{
      {"Operators", {}}, {"Settings", {}}, {"pixwind's own options", own_options()}};
  for (const OptionInfo& option : list_options())
    all[option.is_setting ? 1 : 0].options.push_back(option);
  for (const Verb& verb : kVerbs) {
    std::vector<OptionInfo> options = verb_options(verb.name);
    if (!options.empty())
      all.push_back({"Options of " + std::string(verb.name), std::move(options)});
  }
  return all;
}

}  // namespace pixwind::cli
