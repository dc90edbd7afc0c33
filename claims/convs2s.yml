claims:
  - id: convs2s-paper
    basis: metadata
    arxiv: 1705.03122v3
    title: Convolutional Sequence to Sequence Learning
    authors:
      - Jonas Gehring
      - Michael Auli
      - David Grangier
      - Denis Yarats
      - Yann N. Dauphin
    statement:
      zh: 《Convolutional Sequence to Sequence Learning》的作者是 Jonas Gehring 等人。
      en: “Convolutional Sequence to Sequence Learning” is by Jonas Gehring and co-authors.

  - id: convs2s-positions
    arxiv: 1705.03122v3
    quote: We also equip our model with a sense of order by embedding the absolute position of input elements
    statement:
      zh: ConvS2S 为输入元素的绝对位置配上嵌入，让模型感知顺序。
      en: ConvS2S gets its sense of order by embedding the absolute position of each input element.
    translation:
      zh: 我们还通过嵌入输入元素的绝对位置，赋予模型顺序感

  - id: convs2s-limit
    arxiv: 1705.03122v3
    quote: We start with an experiment that removes the position embeddings from the encoder and decoder (§3.1). These embeddings allow our model to identify which portion of the source and target sequence it is dealing with but also impose a restriction on the maximum sentence length.
    statement:
      zh: 位置嵌入让 ConvS2S 知道自己处理到了哪一段，但也限制了句子的最大长度。
      en: Position embeddings tell ConvS2S where it is in a sequence, but also cap the sentence length.
    translation:
      zh: 我们先做一个实验，把编码器和解码器的位置嵌入去掉（§3.1）。这些嵌入让我们的模型能够识别它正在处理源序列和目标序列的哪一部分，但也对句子的最大长度施加了限制。

  - id: convs2s-without
    arxiv: 1705.03122v3
    quote: Table 4 shows that position embeddings are helpful but that our model still performs well without them.
    statement:
      zh: 位置嵌入对 ConvS2S 有帮助，但去掉后它的表现依然不错。
      en: Position embeddings help ConvS2S, but it still performs well without them.
    translation:
      zh: 表 4 表明，位置嵌入是有帮助的，但没有它们，我们的模型依然表现良好。
