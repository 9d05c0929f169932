#include "common/decode/tag_blocks.h"

#include <taglib/aifffile.h>
#include <taglib/apefile.h>
#include <taglib/apetag.h>
#include <taglib/asffile.h>
#include <taglib/flacfile.h>
#include <taglib/id3v1tag.h>
#include <taglib/id3v2framefactory.h>
#include <taglib/id3v2tag.h>
#include <taglib/mp4file.h>
#include <taglib/oggflacfile.h>
#include <taglib/opusfile.h>
#include <taglib/speexfile.h>
#include <taglib/tpropertymap.h>
#include <taglib/trueaudiofile.h>
#include <taglib/vorbisfile.h>
#include <taglib/wavfile.h>
#include <taglib/xiphcomment.h>

#include <algorithm>

#include "common/core/text.h"

namespace akin {
namespace {

/// An `Input` from a certain offset on, as TagLib reads it.
class Stream : public TagLib::IOStream {
 public:
  explicit Stream(const Input& input, long start = 0) : input_(input), start_(start) {}

  TagLib::ByteVector readBlock(unsigned long wanted) override {
    const long left = position_ < 0 ? 0 : std::max(length() - position_, 0L);
    TagLib::ByteVector bytes(static_cast<unsigned>(std::min<unsigned long>(wanted, left)), 0);
    if (bytes.isEmpty()) return bytes;
    bytes.resize(input_.read(start_ + position_,
                             std::as_writable_bytes(std::span(bytes.data(), bytes.size()))));
    position_ += bytes.size();
    return bytes;
  }

  void seek(long offset, Position from) override {
    position_ = offset + (from == Beginning ? 0 : from == Current ? position_ : length());
  }

  long tell() const override { return position_; }
  long length() override { return input_.size - start_; }
  TagLib::FileName name() const override { return ""; }
  bool isOpen() const override { return true; }

  bool readOnly() const override { return true; }
  void writeBlock(const TagLib::ByteVector& /*data*/) override {}
  void insert(const TagLib::ByteVector& /*data*/, unsigned long /*start*/,
              unsigned long /*replace*/) override {}
  void removeBlock(unsigned long /*start*/, unsigned long /*length*/) override {}
  void truncate(long /*length*/) override {}

 private:
  const Input& input_;
  long start_;
  long position_ = 0;
};

/// What follows a colon or a dash is a description or a language, as in "lyrics-eng".
std::string block_name(std::string_view written) {
  std::string name = ascii_lower(written.substr(0, written.find_first_of(":-")));
  std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
  return name;
}

/// ID3v1, RIFF and AIFF text is Latin-1 by definition, and many programs write UTF-8 there.
std::string from_eight_bits(const std::string& bytes) {
  return is_utf8(bytes) ? bytes
                        : TagLib::String(bytes, TagLib::String::Latin1).to8Bit(/*unicode=*/true);
}

/// Each kind of tag has a `properties` of its own, which is not virtual.
template <typename Tag>
TagBlock block_of(const Tag* tag) {
  TagBlock block;
  if (tag == nullptr) return block;
  for (const auto& [name, values] : tag->properties()) {
    for (const TagLib::String& value : values) {
      block[block_name(name.to8Bit())].push_back(std::same_as<Tag, TagLib::ID3v1::Tag>
                                                     ? from_eight_bits(value.to8Bit())
                                                     : value.to8Bit(/*unicode=*/true));
    }
  }
  return block;
}

TagBlock block_of(const AVDictionary* dictionary) {
  TagBlock block;
  for (const AVDictionaryEntry* entry = nullptr;
       (entry = av_dict_get(dictionary, "", entry, AV_DICT_IGNORE_SUFFIX)) != nullptr;) {
    block.try_emplace(block_name(entry->key), 1, from_eight_bits(entry->value));
  }
  return block;
}

template <typename File>
TagBlock read_main_tag(Stream& stream) {
  const File file(&stream, /*readProperties=*/false);
  return file.isValid() ? block_of(file.tag()) : TagBlock();
}

/// TagLib's class for True Audio looks for this tag, and at nothing else that matters here.
TagBlock read_leading_id3v2(const Input& input, long start = 0) {
  Stream stream(input, start);
  TagLib::TrueAudio::File file(&stream, /*readProperties=*/false);
  return block_of(file.ID3v2Tag());
}

TagBlock read_ogg_comments(Stream& stream, AVCodecID codec) {
  if (codec == AV_CODEC_ID_VORBIS) return read_main_tag<TagLib::Ogg::Vorbis::File>(stream);
  if (codec == AV_CODEC_ID_OPUS) return read_main_tag<TagLib::Ogg::Opus::File>(stream);
  if (codec == AV_CODEC_ID_SPEEX) return read_main_tag<TagLib::Ogg::Speex::File>(stream);
  return read_main_tag<TagLib::Ogg::FLAC::File>(stream);
}

/// A DSF file's header gives the place of its ID3v2 tag, or 0.
TagBlock read_dsf_tag(const Input& input) {
  constexpr std::int64_t pointer_offset = 20;
  std::int64_t start = 0;
  input.read(pointer_offset, std::as_writable_bytes(std::span(&start, 1)));
  return start > 0 && start < input.size ? read_leading_id3v2(input, start) : TagBlock();
}

/// The block that a container's own specification has, if TagLib knows it.
TagBlock read_own_block(const Input& input, std::string_view container, AVCodecID codec) {
  Stream stream(input);
  if (container == "ogg") return read_ogg_comments(stream, codec);
  if (container == "asf") return read_main_tag<TagLib::ASF::File>(stream);
  if (container == "aiff") return read_main_tag<TagLib::RIFF::AIFF::File>(stream);
  if (container == "dsf") return read_dsf_tag(input);
  if (container.starts_with("mov,")) return read_main_tag<TagLib::MP4::File>(stream);
  if (container == "wav") {
    return block_of(TagLib::RIFF::WAV::File(&stream, /*readProperties=*/false).ID3v2Tag());
  }
  if (container == "flac") {
    return block_of(TagLib::FLAC::File(&stream, TagLib::ID3v2::FrameFactory::instance(),
                                       /*readProperties=*/false)
                        .xiphComment());
  }
  return {};
}

}  // namespace

TagBlocks read_tag_blocks(const Input& input, const AVFormatContext& format,
                          const AVStream& stream) {
  const std::string_view container = format.iformat->name;
  TagBlock of_stream = block_of(stream.metadata);
  if (container != "ogg") of_stream.erase("title");  // It names the stream, as "Stereo".

  // Taggers put ID3v2 before any format, and APE and ID3v1 after it, as Monkey's Audio has them.
  Stream bytes(input);
  TagLib::APE::File ending(&bytes, /*readProperties=*/false);
  return {read_own_block(input, container, stream.codecpar->codec_id),
          read_leading_id3v2(input),
          block_of(ending.APETag()),
          block_of(format.metadata),
          of_stream,
          block_of(ending.ID3v1Tag())};
}

}  // namespace akin
