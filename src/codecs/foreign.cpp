#include "codecs/foreign.h"

#include <algorithm>

#include "base/text.h"
#include "codecs/format.h"

namespace pixwind::codecs {

std::string_view detect_foreign_format(ByteSpan head) {
  const std::string_view text = text_of(head);
  // Those of cameras that are not in TIFF's form: Canon's two, Fujifilm's, Olympus's three,
  // Panasonic's, Sigma's and Minolta's.
  using namespace std::string_view_literals;
  if (has_at(text, 4, "ftypcrx ") || has_at(text, 6, "HEAPCCDR")) return "camera raw";
  for (const std::string_view signature :
       {"FUJIFILM"sv, "IIRO"sv, "IIRS"sv, "MMOR"sv, "IIU\0"sv, "FOVb"sv, "\0MRM"sv}) {
    if (text.starts_with(signature)) return "camera raw";
  }
  if (text.starts_with("gimp xcf")) return "XCF";
  if (text.starts_with("%!PS")) return "PostScript";
  if (text.starts_with("8BPS")) return "PSD";
  return {};
}

bool is_foreign_format(std::string_view word) {
  return std::ranges::count(split("ps eps psd xcf arw cr2 cr3 dng nef orf pef raf rw2", " "),
                            to_lower(word)) > 0;
}

bool is_magick_format(std::string_view word) {
  constexpr std::string_view kWords =
      "3fr 3g2 3gp a aai ai apng art arw ashlar avci avi avif avs b bayer bayera bgr bgra bgro bie "
      "bmp bmp2 bmp3 bpg brf c cal cals canvas caption cin cip clip clipboard cmyk cmyka cr2 cr3 "
      "crw cube cur cut data dcm dcr dcraw dcx dds dfont djvu dng dot dpx dxt1 dxt5 emf epdf "
      "ephemeral epi eps eps2 eps3 epsf epsi ept ept2 ept3 erf exr farbfeld fax ff fff file fits "
      "fl32 flif flv fpx fractal ftp fts ftxt g g3 g4 gif gif87 gradient gray graya group4 gv hald "
      "hdr heic heif histogram hrz htm html http https icb icn ico icon iiq info inline ipl isobrl "
      "isobrl6 j2c j2k jbg jbig jng jnx jp2 jpc jpe jpeg jpg jpm jps jpt json jxl k k25 kdc label "
      "m m2v m4v mac map mask mat matte mdc mef miff mkv mng mono mos mov mp4 mpc mpeg mpg mpo mpr "
      "mpri mrw msl msvg mtv mvg nef nrw null o ora orf otb otf pal palm pam pango pattern pbm pcd "
      "pcds pcl pct pcx pdb pdf pdfa pef pes pfa pfb pfm pgm pgx phm picon pict pix pjpeg plasma "
      "png png00 png24 png32 png48 png64 png8 pnm pocketmod ppm preview print ps ps2 ps3 psb psd "
      "ptif pwp qoi r radial-gradient raf ras raw rgb rgb565 rgba rgbo rgf rla rle rmf rw2 rwl scr "
      "screenshot sct sf3 sfw sgi show shtml six sixel sparse-color sr2 srf srw stegano sti strimg "
      "sun svg svgz text tga thumbnail tiff tiff64 tile tim tm2 ttc ttf txt ubrl ubrl6 uhdr uil "
      "uyvy vda vicar vid viff vips vst wbmp webm webp win wmf wmv wpg x x3f xbm xc xcf xpm xps xv "
      "xwd y yaml ycbcr ycbcra yuv";
  constexpr std::string_view kProfiles =
      "8bim 8bimtext 8bimwtext app1 exif icc icm iptc iptctext iptcwtext xmp";
  return std::ranges::count(split(kWords, " "), word) +
             std::ranges::count(split(kProfiles, " "), word) >
         0;
}

}  // namespace pixwind::codecs
