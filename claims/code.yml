claims:
  - id: pairing-llama
    url: https://github.com/meta-llama/llama/blob/689c7f261b9c5514636ecc3c5fefefcbb3e6eed7/llama/model.py
    quote: xq_ = torch.view_as_complex(xq.float().reshape(*xq.shape[:-1], -1, 2))
    statement:
      zh: LLaMA 的代码把相邻的维度配成一对，当作复数来旋转。
      en: LLaMA's code pairs neighbouring dimensions, and turns each pair as a complex number.

  - id: pairing-neox
    url: https://github.com/EleutherAI/gpt-neox/blob/ea7aefd8f8e183256992d9fede4d7c71a46d67a5/megatron/model/positional_embeddings.py
    quote: |-
      def rotate_half(x):
          x1, x2 = x[..., : x.shape[-1] // 2], x[..., x.shape[-1] // 2 :]
          return torch.cat(
              (-x2, x1), dim=x1.ndim - 1
          )
    statement:
      zh: GPT-NeoX 的 rotate_half 把向量切成前一半和后一半来配对。
      en: GPT-NeoX's rotate_half pairs the first half of a vector with the second half.

  - id: su-blog
    url: https://github.com/ZhuiyiTechnology/roformer/blob/dfc678ad506fc527ba17ead8db23cbe4d947a9b4/README.md
    quote: For more details, please refer to our paper or the [original Blog (Chinese)](https://kexue.fm/archives/8265).
    statement:
      zh: RoFormer 的项目主页请读者参阅论文或原始的中文博客。
      en: RoFormer's project page refers readers to the paper or the original blog, in Chinese.
    translation:
      zh: 更多细节请参阅我们的论文或[原始博客（中文）](https://kexue.fm/archives/8265)。
