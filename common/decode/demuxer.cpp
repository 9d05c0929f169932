#include "common/decode/demuxer.h"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/core/error.h"
#include "common/decode/container_faults.h"
#include "common/decode/tags.h"

namespace akin {
namespace {

/// Containers that hold their own audio. The rest include playlists, which would have FFmpeg open
/// other files.
constexpr const char* audio_containers =
    "aac,ac3,adx,aea,aiff,amr,ape,asf,ast,au,avi,bfstm,brstm,caf,dsf,dts,dtshd,eac3,flac,flv,hca,"
    "iff,"
    "ircam,libgme,libopenmpt,loas,matroska,mlp,mov,mp3,mpc,mpc8,mpeg,mpegts,nistsphere,nut,ogg,oma,"
    "rm,shn,sox,tak,truehd,tta,voc,vqf,w64,wav,wsd,wv,xwma";

/// Those that know the time at which a seek lands. Others guess it, or have times that restart.
constexpr const char* indexed_containers = "ape,flac,matroska,mov,tta,wv";

constexpr int io_buffer_bytes = 1 << 16;
constexpr int max_picture_bytes = 8 << 20;

/// Few enough packets for one or two reads. They tell recordings apart unless they are silent.
constexpr std::int64_t head_bytes = 32 << 10;

/// A demuxer that fails this many times in a row has lost its place for good.
constexpr int max_read_attempts = 64;

bool is_pcm(const AVCodecParameters& codec) {
  return av_get_exact_bits_per_sample(codec.codec_id) >= 8;
}

/// Packets of PCM do not say how they are played: at another rate they are another sound.
std::uint64_t hash_seed(const AVCodecParameters& codec) {
  return is_pcm(codec)
             ? std::uint64_t{max_channels} * codec.sample_rate + codec.ch_layout.nb_channels
             : 0;
}

Error encrypted() { return {Error::Kind::bad_audio, "the audio is encrypted (DRM)"}; }

}  // namespace

void Demuxer::FreeHash::operator()(XXH3_state_s* state) const { XXH3_freeState(state); }

Demuxer::Demuxer(Input input)
    : whole_input_(std::move(input)),
      input_(without_trailing_tags(whole_input_)),
      hash_(XXH3_createState()) {
  // FFmpeg's own messages would repeat, without the file's name, what the errors here say.
  [[maybe_unused]] static const bool quiet = (av_log_set_level(AV_LOG_QUIET), true);
  if (input_.size == 0) throw Error(Error::Kind::bad_audio, "the file is empty");
  if (!open_container()) {
    damaged_ = true;
    reopen(without_repeated_vorbis_headers(input_));
  }
  if (!format_) throw Error(Error::Kind::bad_audio, "not audio in a known format");
  choose_stream();
  refuse_encrypted();
  if (is_format("wav")) read_past_short_wav_length();
  XXH3_64bits_reset_withSeed(hash_.get(), hash_seed(*stream_->codecpar));
}

int Demuxer::read_input(void* demuxer, std::uint8_t* buffer, int size) {
  auto& self = *static_cast<Demuxer*>(demuxer);
  try {
    const std::size_t count =
        self.input_.read(self.position_, std::as_writable_bytes(std::span(buffer, size)));
    self.position_ += count;
    return count == 0 ? AVERROR_EOF : static_cast<int>(count);
  } catch (...) {
    self.read_failure_ = std::current_exception();
    return AVERROR(EIO);
  }
}

std::int64_t Demuxer::seek_input(void* demuxer, std::int64_t offset, int whence) {
  auto& self = *static_cast<Demuxer*>(demuxer);
  if (whence == AVSEEK_SIZE) return self.input_.size;
  if (whence != SEEK_SET || offset < 0) return AVERROR(EINVAL);
  return self.position_ = offset;
}

void Demuxer::rethrow_read_failure() const {
  if (read_failure_) std::rethrow_exception(read_failure_);
}

bool Demuxer::open_container() {
  position_ = 0;
  io_ = own(avio_alloc_context(static_cast<std::uint8_t*>(av_malloc(io_buffer_bytes)),
                               io_buffer_bytes, 0, this, read_input, nullptr, seek_input));
  AVFormatContext* format = own(avformat_alloc_context()).release();  // Freed if opening fails.
  format->pb = io_.get();
  format->format_whitelist = av_strdup(audio_containers);
  format->protocol_whitelist = av_strdup("none");
  const int status =
      avformat_open_input(&format, ("input" + input_.extension).c_str(), nullptr, nullptr);
  format_.reset(format);
  rethrow_read_failure();
  if (status == AVERROR(ENOMEM)) throw std::bad_alloc();
  return status >= 0;
}

void Demuxer::reopen(std::optional<Input> mended) {
  if (!mended) return;
  format_.reset();
  input_ = std::move(*mended);
  open_container();
}

void Demuxer::choose_stream() {
  // Probing decodes a stretch of every stream, cover art too, so it is left to the containers
  // whose headers do not list their streams, and to bare AAC, whose packets have no times without.
  const bool is_bare_aac = is_format("aac") || is_format("loas");
  if ((format_->ctx_flags & AVFMTCTX_NOHEADER) != 0 || is_bare_aac) {
    avformat_find_stream_info(format_.get(), nullptr);
    rethrow_read_failure();
  }
  const auto is_default = [](const AVStream* stream) {
    return (stream->disposition & AV_DISPOSITION_DEFAULT) != 0;
  };
  for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
    stream->discard = AVDISCARD_ALL;
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO) continue;
    if (stream_ == nullptr || (is_default(stream) && !is_default(stream_))) stream_ = stream;
  }
  if (stream_ == nullptr) throw Error(Error::Kind::bad_audio, "the file has no audio stream");
  stream_->discard = AVDISCARD_DEFAULT;
  if (stream_->duration > 0 && !is_bare_aac) {
    promised_seconds_ = stream_->duration * av_q2d(stream_->time_base);
    // The samples that an encoder asks to have skipped, as Opus does, count in that length.
    const AVCodecParameters& codec = *stream_->codecpar;
    if (codec.sample_rate > 0) promised_seconds_ -= 1.0 * codec.initial_padding / codec.sample_rate;
  }
}

void Demuxer::refuse_encrypted() const {
  const std::uint32_t tag = stream_->codecpar->codec_tag;
  const bool by_apple = tag == MKTAG('d', 'r', 'm', 's');
  const bool by_audible = tag == MKTAG('a', 'a', 'v', 'd');
  const bool by_microsoft = av_dict_get(format_->metadata, "ASF_Protection_Type", nullptr, 0);
  if (by_apple || by_audible || by_microsoft) throw encrypted();
}

void Demuxer::read_past_short_wav_length() {
  const AVCodecParameters& codec = *stream_->codecpar;
  const std::int64_t frame_bytes =
      av_get_exact_bits_per_sample(codec.codec_id) / 8 * codec.ch_layout.nb_channels;
  const std::int64_t frames = stream_->duration;
  if (frame_bytes <= 0 || frames <= 0 || frames > input_.size / frame_bytes) return;
  if (wav_samples_continue(input_, avio_tell(io_.get()) + frames * frame_bytes)) {
    av_opt_set_int(format_->priv_data, "ignore_length", 1, 0);
    damaged_ = true;
  }
}

std::optional<Demuxer::Packet> Demuxer::next() {
  Owned<AVPacket> packet = own(av_packet_alloc());
  for (int failures = 0;;) {
    const int status = av_read_frame(format_.get(), packet.get());
    rethrow_read_failure();
    if (status == AVERROR_EOF) return std::nullopt;
    if (status < 0) {
      damaged_ = true;
      if (++failures == max_read_attempts) return std::nullopt;
    } else if (packet->stream_index == stream_->index && packet->size > 0) {
      break;
    }
    av_packet_unref(packet.get());
  }
  // Common Encryption shows only on the packets.
  if (av_packet_get_side_data(packet.get(), AV_PKT_DATA_ENCRYPTION_INFO, nullptr))
    throw encrypted();
  XXH3_64bits_update(hash_.get(), packet->data, packet->size);
  packet_bytes_ += packet->size;
  if (!head_hash_ && packet_bytes_ >= head_bytes) head_hash_ = XXH3_64bits_digest(hash_.get());

  // Packets' lengths are rounded or missing in some formats, and timestamps restart in joined
  // files, so time follows the timestamps for as long as they rise.
  const double tick_seconds = av_q2d(stream_->time_base);
  const bool rising = last_timestamp_ != AV_NOPTS_VALUE && packet->pts > last_timestamp_;
  start_seconds_ =
      rising ? start_seconds_ + (1.0 * packet->pts - last_timestamp_) * tick_seconds : end_seconds_;
  end_seconds_ = start_seconds_ + std::max<std::int64_t>(packet->duration, 0) * tick_seconds;
  last_timestamp_ = packet->pts;
  return Packet{std::move(packet), start_seconds_};
}

void Demuxer::skip_towards(double seconds) {
  const bool seeks_exactly =
      is_pcm(*stream_->codecpar) || av_match_name(format_->iformat->name, indexed_containers) != 0;
  if (!seeks_exactly || last_timestamp_ == AV_NOPTS_VALUE) return;
  const double ticks = (seconds - start_seconds_) / av_q2d(stream_->time_base);
  av_seek_frame(format_.get(), stream_->index, std::llround(last_timestamp_ + ticks),
                AVSEEK_FLAG_BACKWARD);
  rethrow_read_failure();
}

AudioSummary Demuxer::summary() const {
  const std::uint64_t hash = XXH3_64bits_digest(hash_.get());
  const TagBlocks blocks = read_tag_blocks(whole_input_, *format_, *stream_);
  return {hash, head_hash_.value_or(hash), end_seconds_, to_tags(blocks), embedded_entries(blocks)};
}

ByteView Demuxer::picture() const {
  ByteView chosen;
  for (const AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
    const AVCodecID codec = stream->codecpar->codec_id;
    const AVPacket& picture = stream->attached_pic;
    if ((codec != AV_CODEC_ID_MJPEG && codec != AV_CODEC_ID_PNG) ||
        picture.size > max_picture_bytes)
      continue;
    const AVDictionaryEntry* kind = av_dict_get(stream->metadata, "comment", nullptr, 0);
    if (chosen.empty() || (kind != nullptr && std::string_view(kind->value) == "Cover (front)"))
      chosen = std::as_bytes(std::span(picture.data, picture.size));
  }
  return chosen;
}

CueEntries Demuxer::embedded_entries(const TagBlocks& blocks) const {
  CueEntries entries = cue_entries_in(blocks);
  if (entries.empty() && is_format("flac")) {  // FFmpeg gives its CUESHEET block as chapters.
    for (const AVChapter* chapter : std::span(format_->chapters, format_->nb_chapters)) {
      const double start = chapter->start * av_q2d(chapter->time_base);
      if (!entries.empty() && start <= entries.back().start_seconds) return {};
      entries.push_back({start, {{"track_number", std::to_string(entries.size() + 1)}}});
    }
  }
  // A song that was cut from an album often keeps the album's sheet.
  const bool cuts = entries.size() > 1 && entries.back().start_seconds < promised_seconds_;
  return cuts ? entries : CueEntries();
}

}  // namespace akin
