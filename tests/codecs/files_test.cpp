#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

#include "codecs/support.h"

namespace pixwind::codecs::specimens {
namespace {

namespace fs = std::filesystem;

/// Lowers one of the process's limits while it lives.
class LoweredLimit {
 public:
  LoweredLimit(int resource, rlim_t value) : resource_(resource) {
    getrlimit(resource, &before_);
    const rlimit lowered{value, before_.rlim_max};
    setrlimit(resource, &lowered);
  }
  LoweredLimit(const LoweredLimit&) = delete;
  LoweredLimit& operator=(const LoweredLimit&) = delete;
  ~LoweredLimit() { setrlimit(resource_, &before_); }

 private:
  int resource_;
  rlimit before_{};
};

/// Each test runs in an empty folder.
class Files : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    fs::current_path(folder_);
  }

  void TearDown() override {
    fs::current_path(before_);
    fs::remove_all(folder_);
  }

  static void put(const std::string& path, const Bytes& bytes) {
    std::ofstream(path) << text_of(bytes);
  }

  static Bytes contents(const std::string& path) {
    return {std::istreambuf_iterator<char>(std::ifstream(path).rdbuf()), {}};
  }

  static Texts listing() {
    Texts names;
    for (const auto& entry : fs::directory_iterator(".")) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }

  /// Picture `i` is `i + 1` pixels wide.
  static void save(const std::string& name, int count = 1, const FileSettings& settings = {}) {
    const auto output = open_output(name, count, settings);
    for (int i = 0; i < count; ++i) write_picture(*output, smooth_picture(i + 1, 2, 1));
    output->commit();
  }

  static Samples widths(const std::string& name) {
    Samples result;
    for (const auto& source : open_input(name, {}))
      result.push_back(read_picture(*source).layout.width);
    return result;
  }

  const Bytes old_ = bytes_from("the old file");

 private:
  const fs::path before_ = fs::current_path();
  std::string folder_ = testing::TempDir() + "pixwind-XXXXXX";
};

TEST_F(Files, ContentDecidesTheInputFormat) {
  save("png:a.jpg");
  EXPECT_EQ(open_input("a.jpg", {})[0]->info().metadata.origin.format, FileFormat::Png);
  EXPECT_EQ(widths("TIFF:a.jpg[0]"), Samples{1});
  EXPECT_TRUE(fails(ErrorCode::Io, "b.png: cannot open: No such file", [] { widths("b.png"); }));
  EXPECT_TRUE(fails(ErrorCode::Io, "Is a directory", [] { widths("."); }));
  EXPECT_TRUE(fails(ErrorCode::Format, "not a JPEG", [] { widths("/dev/zero"); }));
}

TEST_F(Files, BracketsSelectPages) {
  save("a.tif", 5);
  EXPECT_EQ(widths("a.tif"), (Samples{1, 2, 3, 4, 5}));
  EXPECT_EQ(widths("a.tif[2]"), Samples{3});
  EXPECT_EQ(widths("a.tif[3-99]"), (Samples{4, 5}));
  EXPECT_EQ(widths("a.tif[2-1,-1,2]"), (Samples{3, 2, 5, 3}));
  EXPECT_TRUE(
      fails(ErrorCode::Format, "no page 5: it has 5 pages, 0 to 4", [] { widths("a.tif[5]"); }));
  EXPECT_TRUE(fails(ErrorCode::Usage, "expected pages", [] { widths("a.tif[9x9]"); }));
}

TEST_F(Files, AnExistingFileWinsOverSyntax) {
  const Texts names = {"100%d.png", "@ ü|x.png", "a.png[1]", "jpg:b.png"};
  for (const std::string& name : names) {
    put(name, encode("png", smooth_picture(7, 1, 1)));
    EXPECT_EQ(widths(name), Samples{7});
    EXPECT_EQ(widths("png:" + name + "[0]"), Samples{7});
    save(name.ends_with(']') ? "png:" + name : name);
    EXPECT_EQ(widths(name), Samples{1});
  }
  EXPECT_EQ(listing(), names);
}

TEST_F(Files, SeveralPicturesAreNumbered) {
  save("a.jpg", 2);
  save("b-%03d.tif", 2, {.first_number = 9});
  save("c.tif", 2, {.adjoin = false});
  save("d%d.png");
  save("e%20d%.png");
  fs::create_directory("g%d");
  save("g%d/h.png");
  save("f:30.png");
  save("null:", 2);
  EXPECT_EQ(listing(), (Texts{"a-0.jpg", "a-1.jpg", "b-009.tif", "b-010.tif", "c-0.tif", "c-1.tif",
                              "d0.png", "e%20d%.png", "f:30.png", "g%d"}));
  EXPECT_EQ(widths("a-1.jpg"), Samples{2});
}

TEST_F(Files, UnknownOutputFormatsAreRefusedAtOnce) {
  for (const char* name : {"a.xyz", "a.psd", "eps:a.png", "xyz:a"}) {
    EXPECT_TRUE(fails(ErrorCode::Format, "cannot write the format", [&] {
      open_output(name, 1, {});
    })) << name;
  }
  EXPECT_TRUE(fails(ErrorCode::Format, "gives no output format", [] { save("a"); }));
  EXPECT_TRUE(fails(ErrorCode::Io, "no/a.png: cannot create", [] { save("no/a.png"); }));
  EXPECT_EQ(listing(), Texts{});
}

TEST_F(Files, NothingAppearsBeforeCommit) {
  put("a-0.png", old_);
  auto output = open_output("a.png", 2, {});
  write_picture(*output, smooth_picture(3, 3, 3));
  EXPECT_TRUE(fails(ErrorCode::Usage, "missing", [&] { output->commit(); }));
  EXPECT_TRUE(fails(ErrorCode::Usage, "lacks rows",
                    [&] { output->add(smooth_picture(3, 3, 3))->finish(); }));
  output.reset();
  EXPECT_EQ(listing(), Texts{"a-0.png"});
  EXPECT_EQ(contents("a-0.png"), old_);
}

TEST_F(Files, InputMayBeTheOutput) {
  save("a.tif", 3);
  const auto sources = open_input("a.tif[2-1]", {});
  const auto late = open_input("a.tif", {});
  const auto output = open_output("a.tif", 2, {});
  for (const auto& source : sources) write_picture(*output, read_picture(*source));
  output->commit();
  EXPECT_EQ(widths("a.tif"), (Samples{3, 2}));
  EXPECT_TRUE(fails(ErrorCode::Io, "changed while", [&] { read_picture(*late[0]); }));
  EXPECT_TRUE(
      fails(ErrorCode::Usage, "not the picture's next", [&] { read_picture(*sources[0]); }));
}

TEST_F(Files, ReplacingKeepsPermissionsAndLinks) {
  fs::create_directory("sub");
  put("real.png", old_);
  chmod("real.png", 0640);
  fs::create_symlink("../real.png", "sub/link.png");
  fs::create_symlink("new.png", "dangling.png");
  save("sub/link.png");
  save("dangling.png");
  EXPECT_TRUE(fs::is_symlink("sub/link.png") && fs::is_symlink("dangling.png"));
  EXPECT_EQ(contents("real.png"), contents("new.png"));
  EXPECT_EQ(static_cast<int>(fs::status("real.png").permissions()), 0640);
}

TEST_F(Files, AFullDiskLeavesTheOldFile) {
  for (const std::string format : {"jpg", "png", "tif", "bmp", "ppm"}) {
    put("a", old_);
    const auto write = [](const std::string& name) {
      const auto output = open_output(name, 1, {});
      write_picture(*output, random_picture({300, 300, 3, kU8}, 0));
      output->commit();
    };
    EXPECT_TRUE(fails(ErrorCode::Io, "a: cannot write: File too large", [&] {
      const LoweredLimit limit(RLIMIT_FSIZE, 1000);
      write(format + ":a");
    }));
    EXPECT_TRUE(fails(ErrorCode::Io, "No space left", [&] { write(format + ":/dev/full"); }));
    EXPECT_EQ(listing(), Texts{"a"});
    EXPECT_EQ(contents("a"), old_);
  }
}

TEST_F(Files, PipesCarryEveryFormat) {
  for (const std::string format : {"jpg", "png", "tif", "bmp", "pgm"}) {
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    save(format + ":/dev/fd/" + std::to_string(ends[1]));
    close(ends[1]);
    EXPECT_EQ(widths("/dev/fd/" + std::to_string(ends[0])), Samples{1}) << format;
    close(ends[0]);
  }
}

/// Puts a descriptor in the place of a standard one while it lives.
class Redirection {
 public:
  Redirection(int standard, int replacement) : standard_(standard), saved_(dup(standard)) {
    std::fflush(stdout);
    dup2(replacement, standard);
    close(replacement);
  }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() {
    dup2(saved_, standard_);
    close(saved_);
  }

 private:
  int standard_;
  int saved_;
};

TEST_F(Files, DashIsTheStandardStreamsAndKeepsTheFormat) {
  save("a.tif", 2);
  {
    const Redirection input(STDIN_FILENO, open("a.tif", O_RDONLY));
    const Redirection output(STDOUT_FILENO, creat("b", 0600));
    const auto dash = open_output("-", 1, {});
    write_picture(*dash, read_picture(*open_input("-[1]", {})[0]));
    dash->commit();
  }
  EXPECT_EQ(widths("b"), Samples{2});
  EXPECT_EQ(find_in(contents("b"), "II*"), 0);
}

TEST_F(Files, AClosedPipeIsAnErrorAndNoSignal) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  close(ends[0]);
  EXPECT_TRUE(fails(ErrorCode::Io, "standard output: cannot write: Broken pipe", [&] {
    const Redirection output(STDOUT_FILENO, ends[1]);
    save("png:-");
  }));
}

TEST_F(Files, ASignalHandlerCanRemoveTheTemporaries) {
  put("a-0.png", old_);
  const auto output = open_output("a.png", 2, {});
  for (int i = 0; i < 2; ++i) write_picture(*output, smooth_picture(3, 3, 3));
  // NOLINTNEXTLINE(bugprone-signal-handler): its safety is what is being tested
  const auto before = std::signal(SIGUSR1, [](int) { remove_temporary_files(); });
  std::raise(SIGUSR1);
  std::signal(SIGUSR1, before);
  EXPECT_EQ(listing(), Texts{"a-0.png"});
  EXPECT_TRUE(fails(ErrorCode::Io, "cannot write", [&] { output->commit(); }));
  EXPECT_EQ(contents("a-0.png"), old_);
}

TEST_F(Files, AnOutputThatIsOpenWhenTemporariesAreRemovedFails) {
  const auto output = open_output("a.png", 1, {});
  const Picture picture = smooth_picture(3, 3, 3);
  const std::unique_ptr<RowSink> sink = output->add(picture);
  remove_temporary_files();
  sink->write(picture.view());
  sink->finish();
  EXPECT_TRUE(fails(ErrorCode::Io, "cannot write", [&] { output->commit(); }));
  EXPECT_EQ(listing(), Texts{});
}

TEST_F(Files, ManyFilesAndPagesNeedFewDescriptors) {
  constexpr int kFiles = 200;
  constexpr int kPages = 3000;
  const LoweredLimit limit(RLIMIT_NOFILE, 40);
  save("a.png", kFiles);
  put("b.tif", encode_all("tiff", std::vector<Picture>(kPages, bilevel_picture(9, 2, 0))));
  auto sources = open_input("b.tif", {});
  for (int i = 0; i < kFiles; ++i)
    sources.push_back(std::move(open_input("a-" + std::to_string(i) + ".png", {})[0]));
  int columns = 0;
  for (const auto& source : sources) columns += read_picture(*source, 1).layout.width;
  EXPECT_EQ(columns, 9 * kPages + kFiles * (kFiles + 1) / 2);
}

}  // namespace
}  // namespace pixwind::codecs::specimens
