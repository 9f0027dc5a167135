#include <gmock/gmock.h>

#include <thread>

#include "library/folder.h"

namespace pixwind::testing {
namespace {

using ::testing::HasSubstr;
using Bytes = std::vector<std::uint8_t>;

TEST(Inputs, BytesAndStreamsGiveWhatFilesDo) {
  const Folder folder;
  write_image(folder / "in.png", noise({300, 200, 1}).view());
  const Pipeline pipeline("-resize 50% -type TrueColor -quality 80");
  pipeline.run(folder / "in.png", folder / "out.jpg", kOnCpu);
  const std::string want = contents_of(folder / "out.jpg");

  const std::string text = contents_of(folder / "in.png");
  const Bytes contents(text.begin(), text.end());
  EXPECT_EQ(pipeline.run_to_bytes({Input::from_bytes(contents)}, "JPG", kOnCpu),
            Bytes(want.begin(), want.end()));

  std::ifstream in(folder / "in.png", std::ios::binary);
  in.exceptions(std::ios::failbit | std::ios::eofbit);
  std::ostringstream out;
  pipeline.run_to_stream({Input::from_stream(in)}, out, "jpeg", kOnCpu);
  EXPECT_EQ(out.str(), want);

  const Bytes same_format = pipeline.run_to_bytes({Input::from_bytes(contents)}, "", kOnCpu);
  EXPECT_EQ(Pages(Input::from_bytes(same_format)).metadata(0).origin.format, FileFormat::Png);
}

TEST(Inputs, BadBytesAndStreamsAreNamed) {
  const Image image = noise({9, 9, 3});
  const Bytes junk(50, 'x');
  std::ifstream closed(SPECIMENS "/missing");
  std::ifstream folder(SPECIMENS);
  std::ofstream full("/dev/full");
  const auto read = [](const Input& input) { return [input] { read_input(input, kOnCpu); }; };
  EXPECT_THAT(error_of(ErrorCode::Format, read(Input::from_bytes(junk, "upload"))),
              HasSubstr("upload: not a JPEG"));
  EXPECT_THAT(error_of(ErrorCode::Format, read(Input::from_bytes({}))), HasSubstr("is empty"));
  EXPECT_THAT(error_of(ErrorCode::Io, read(Input::from_stream(closed))), HasSubstr("not open"));
  EXPECT_THAT(error_of(ErrorCode::Io, read(Input::from_stream(folder))), HasSubstr("directory"));
  EXPECT_THAT(error_of(ErrorCode::Io, [&] { Pipeline().run_to_stream({image}, full, "png"); }),
              HasSubstr("cannot write"));
  EXPECT_THAT(error_of(ErrorCode::Format, [&] { Pipeline().run_to_bytes({image}, "psd"); }),
              HasSubstr("'psd'"));
  EXPECT_THAT(error_of(ErrorCode::Usage,
                       [&] {
                         Pipeline().run_to_bytes({image, image}, "png");
                       }),
              HasSubstr("2 pictures, and a PNG holds one"));
  EXPECT_THAT(error_of(ErrorCode::Usage, [&] { Pipeline().run_to_bytes({}, ""); }),
              HasSubstr("no picture"));
}

TEST(Inputs, SeveralGoInAndSeveralComeOut) {
  const Image colour = noise({20, 10, 3});
  const std::vector<Image> planes = Pipeline("-separate").run_to_images({colour});
  ASSERT_EQ(planes.size(), 3);
  const Image whole = Pipeline("-combine").run_to_image({planes[0], planes[1].view(), planes[2]});
  EXPECT_TRUE(same_bytes(whole.view(), colour.view()));
  EXPECT_THAT(error_of(ErrorCode::Usage, [&] { Pipeline("-separate").run(colour); }),
              HasSubstr("3 pictures"));
}

TEST(Inputs, TheOutputMayBeAnyOfThem) {
  const Image first = noise({200, 300, 3}, 1);
  Image second = noise({200, 300, 3}, 2);
  const Pipeline pipeline("-flip -evaluate-sequence Max");
  const Image want = pipeline.run_to_image({first, second});
  pipeline.run_to_view({first, second}, [&](const Layout& result) {
    EXPECT_EQ(result, want.layout());
    return second.mutable_view();
  });
  EXPECT_TRUE(same_bytes(second.view(), want.view()));
}

class PagesOfAFile : public ::testing::Test {
 protected:
  PagesOfAFile() {
    for (int i = 0; i < 5; ++i) images.push_back(noise({30 + i, 20, 1 + i % 4}, i));
    Pipeline().run_to_file({images.begin(), images.end()}, path, kOnCpu);
  }

  const Folder folder;
  const std::string path = folder / "pages.tif";
  std::vector<Image> images;
};

TEST_F(PagesOfAFile, AreReadInAnyOrderByManyThreads) {
  std::ifstream stream(path, std::ios::binary);
  for (const Pages& pages : {Pages(path), Pages(Input::from_stream(stream))}) {
    ASSERT_EQ(pages.size(), 5);
    EXPECT_EQ(pages.layout(3), images[3].layout());
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (const int i : {4, 0, 2, 2, 1, 3}) {
          EXPECT_TRUE(same_bytes(pages.read(i).view(), images[i].view()));
        }
      });
    }
  }
}

TEST_F(PagesOfAFile, StreamIntoAPipelineAfterTheListIsGone) {
  const Input page = Pages(path)[2];
  const Pipeline flip("-flip");
  EXPECT_TRUE(same_bytes(flip.run_to_image({page}).view(), flip.run(images[2]).view()));
}

TEST_F(PagesOfAFile, RefuseABadIndexAndAChangedFile) {
  const Pages pages(path);
  EXPECT_EQ(error_of(ErrorCode::Usage, [&] { pages.read(5); }),
            "there is no page 5: expected 0 to 4");
  EXPECT_THAT(error_of(ErrorCode::Usage, [&] { Pages{images[0]}.size(); }),
              HasSubstr("not pixels"));
  write_image(path, images[0].view());
  EXPECT_THAT(error_of(ErrorCode::Io, [&] { pages.read(1); }), HasSubstr("changed"));
}

}  // namespace
}  // namespace pixwind::testing
