claims:
  - id: bert-paper
    basis: metadata
    arxiv: 1810.04805v2
    title: 'BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding'
    authors:
      - Jacob Devlin
      - Ming-Wei Chang
      - Kenton Lee
      - Kristina Toutanova
    statement:
      zh: '《BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding》的作者是 Jacob Devlin 等人。'
      en: '“BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding” is by Jacob Devlin and co-authors.'

  - id: bert-sum
    arxiv: 1810.04805v2
    quote: For a given token, its input representation is constructed by summing the corresponding token, segment, and position embeddings.
    statement:
      zh: BERT 的输入是词元嵌入、分段嵌入与位置嵌入之和。
      en: BERT's input is the sum of a token, a segment and a position embedding.
    translation:
      zh: 对于给定的词元，其输入表示由对应的词元嵌入、分段嵌入和位置嵌入相加而成。

  - id: bert-learned
    arxiv: 1810.04805v2
    quote: we pre-train the model with sequence length of 128 for 90% of the steps. Then, we train the rest 10% of the steps of sequence of 512 to learn the positional embeddings.
    statement:
      zh: BERT 的位置嵌入是学出来的：90% 的训练步数用长度 128，其余 10% 用长度 512。
      en: BERT learns its position embeddings, training at length 128 for 90% of the steps and at 512 for the last 10%.
    translation:
      zh: 我们在 90% 的步数里用 128 的序列长度预训练模型。然后，在其余 10% 的步数里用长度为 512 的序列训练，以学习位置嵌入。

  - id: attention-quadratic
    arxiv: 1810.04805v2
    quote: Longer sequences are disproportionately expensive because attention is quadratic to the sequence length.
    statement:
      zh: 注意力的开销随序列长度的平方增长，所以长序列的开销格外大。
      en: Long sequences are disproportionately expensive, because the cost of attention grows with the square of the length.
    translation:
      zh: 序列越长，开销就高得越不成比例，因为注意力的开销与序列长度的平方成正比。
