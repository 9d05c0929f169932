"""The same job in librosa: load, MFCC, chroma and beats, from one STFT. Prints its CPU seconds."""

import sys
import time

import librosa


def analyse(path: str) -> None:
    signal, rate = librosa.load(path)
    power = abs(librosa.stft(signal)) ** 2
    mel = librosa.power_to_db(librosa.feature.melspectrogram(S=power, sr=rate))
    librosa.feature.mfcc(S=mel)
    librosa.feature.chroma_stft(S=power, sr=rate)
    librosa.beat.beat_track(onset_envelope=librosa.onset.onset_strength(S=mel, sr=rate), sr=rate)


if __name__ == "__main__":
    analyse(sys.argv[1])  # Importing and compiling are not counted.
    start = time.process_time()
    for argument in sys.argv[1:]:
        analyse(argument)
    print(time.process_time() - start)
